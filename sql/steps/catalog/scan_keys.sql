-- The inputs of link_keys for new scans, in incoming_scans(scan_no, name, path).
-- Records that have their scans already take part, so that a name which many records share joins none.
CREATE OR REPLACE TEMP VIEW record_keys AS
SELECT doc_id AS record_no, unnest(match_keys) AS key FROM catalog_records;

CREATE OR REPLACE TEMP VIEW target_paths AS
SELECT scan_no AS target_no, unnest([name, path]) AS path FROM incoming_scans;
