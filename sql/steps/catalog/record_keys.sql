-- Begins an import from the view spooled_records. Leaves incoming_records, and the inputs of link_keys.
-- With $creates every record is to have a document, so one that is repeated exactly is kept each time.
CREATE OR REPLACE TEMP TABLE incoming_records AS
WITH copies AS (
    SELECT
        record_no, control_number, agency, entered, own_id, fingerprint, keys, hash(lower(title)) AS title_hash,
        row_number() OVER (PARTITION BY fingerprint ORDER BY record_no) AS copy_no
    FROM spooled_records
)
SELECT *, control_number IS NOT NULL AND count(*) OVER (PARTITION BY control_number) = 1 AS has_own_number
FROM copies
WHERE $creates OR copy_no = 1;

CREATE OR REPLACE TEMP TABLE bare_records AS SELECT doc_id FROM pages WHERE origin = 'catalog';

CREATE OR REPLACE TEMP VIEW record_keys AS SELECT record_no, unnest(keys) AS key FROM incoming_records;

CREATE OR REPLACE TEMP VIEW target_paths AS
SELECT doc_id AS target_no, path
FROM (SELECT doc_id, name AS path FROM document_registry UNION ALL SELECT doc_id, path FROM files)
ANTI JOIN bare_records USING (doc_id);
