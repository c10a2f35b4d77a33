-- Finds or makes the document of each row. Reads incoming_rows(row_no, id, text, split, title),
-- and leaves row_documents(row_no, doc_id, name, is_new, is_changed).

-- Tables often number their rows alike. An id that another source has used for another text is kept
-- apart, under the table's name.
CREATE OR REPLACE TEMP TABLE taken_ids AS
SELECT r.row_no
FROM incoming_rows AS r
JOIN document_registry AS d ON d.name = r.id
WHERE d.source_table IS DISTINCT FROM $path
    AND NOT EXISTS (
        FROM pages AS p WHERE p.doc_id = d.doc_id AND p.text = r.text AND d.source_table IS NOT NULL
    );

CREATE OR REPLACE TEMP TABLE row_names AS
SELECT row_no, CASE WHEN row_no IN (FROM taken_ids) THEN $prefix || '/' || id ELSE id END AS name
FROM incoming_rows;

CREATE OR REPLACE TEMP TABLE row_documents AS
SELECT
    n.row_no,
    coalesce(
        d.doc_id,
        (SELECT last_doc_id FROM archive_info) + row_number() OVER (PARTITION BY d.doc_id IS NULL ORDER BY n.row_no)
    )::INTEGER AS doc_id,
    n.name,
    d.doc_id IS NULL AS is_new,
    false AS is_changed
FROM row_names AS n
LEFT JOIN document_registry AS d USING (name);

-- A record that a scan has joined keeps the scan's text.
UPDATE row_documents AS d SET is_changed = true
FROM incoming_rows AS r, pages AS p
WHERE NOT d.is_new AND r.row_no = d.row_no AND p.doc_id = d.doc_id AND p.file_no IS NULL AND p.text <> r.text;

SELECT count(*) FILTER (is_new), count(*) FILTER (is_changed), (SELECT count(*) FROM taken_ids) FROM row_documents;
