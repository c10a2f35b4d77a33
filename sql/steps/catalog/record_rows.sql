-- Takes records $first to $last as batch_records. Those of scans go into batch_documents, and the rest into
-- incoming_rows, for store_rows.
-- Views, because a temporary table that is replaced stays in memory until the transaction ends.
SET VARIABLE first_record = $first;
SET VARIABLE last_record = $last;
SET VARIABLE creates_documents = $creates;

CREATE OR REPLACE TEMP VIEW batch_records AS
SELECT s.*, d.doc_id, d.name, d.is_bare, d.has_own_number
FROM spooled_records AS s JOIN record_documents AS d USING (record_no)
WHERE s.record_no BETWEEN getvariable('first_record') AND getvariable('last_record')
    AND (getvariable('creates_documents') OR d.doc_id IS NOT NULL);

CREATE OR REPLACE TEMP TABLE batch_documents AS SELECT record_no, doc_id FROM batch_records WHERE NOT is_bare;

CREATE OR REPLACE TEMP VIEW incoming_rows AS
SELECT
    record_no AS row_no, name AS id, concat_ws(chr(10) || chr(10), title, summary) AS text,
    NULL::VARCHAR AS split, NULL::VARCHAR AS title
FROM batch_records WHERE is_bare;

UPDATE document_registry SET source_table = $path
WHERE source_table <> $path AND doc_id IN (SELECT doc_id FROM batch_records WHERE is_bare);

SELECT count(*) FROM incoming_rows;
