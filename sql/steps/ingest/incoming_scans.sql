CREATE OR REPLACE TEMP TABLE incoming_scans AS
SELECT generate_subscripts(scans, 1) AS scan_no, unnest(scans, recursive := true)
FROM (SELECT from_json($scans, '[{"name": "VARCHAR", "path": "VARCHAR"}]') AS scans);
