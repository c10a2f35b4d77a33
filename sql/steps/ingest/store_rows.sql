-- Stores incoming_rows(row_no, text, split, title) as the documents in row_documents, and leaves
-- changed_documents(doc_id).
CREATE OR REPLACE TEMP TABLE row_facts AS
SELECT d.*, coalesce($split, r.split) AS split, nullif(trim(r.title), '') AS title
FROM row_documents AS d JOIN incoming_rows AS r USING (row_no);

UPDATE document_registry AS d SET split = f.split
FROM row_facts AS f
WHERE NOT f.is_new AND f.doc_id = d.doc_id AND f.split IS NOT NULL AND f.split IS DISTINCT FROM d.split;

DELETE FROM pages WHERE doc_id IN (SELECT doc_id FROM row_facts WHERE is_changed);

CREATE OR REPLACE TEMP TABLE new_titles AS
SELECT doc_id, title FROM row_facts WHERE title IS NOT NULL
EXCEPT
SELECT doc_id, value FROM confirmed_fields WHERE field = 'title' AND source = 'table';

DELETE FROM confirmed_fields WHERE field = 'title' AND source = 'table' AND doc_id IN (SELECT doc_id FROM new_titles);
INSERT INTO confirmed_fields (doc_id, field, value, source)
SELECT doc_id, 'title', title, 'table' FROM new_titles ORDER BY doc_id;

UPDATE document_registry SET changed_at = make_timestamp(epoch_us(now()))
WHERE doc_id IN (SELECT doc_id FROM row_facts WHERE is_changed UNION SELECT doc_id FROM new_titles);

INSERT INTO document_registry (doc_id, name, split, source_table)
SELECT doc_id, name, split, $path FROM row_facts WHERE is_new ORDER BY doc_id;

UPDATE archive_info SET last_doc_id = greatest(last_doc_id, (SELECT max(doc_id) FROM row_facts));

CREATE OR REPLACE TEMP TABLE changed_documents AS
SELECT doc_id FROM row_facts WHERE is_new OR is_changed;

INSERT INTO pages (doc_id, page_no, status, reason, origin, text)
SELECT
    d.doc_id,
    1,
    CASE WHEN regexp_matches(r.text, '\S') THEN 'ok' ELSE 'blank' END,
    CASE WHEN regexp_matches(r.text, '\S') THEN 'text taken from a row' ELSE 'the row has no text' END,
    $origin,
    coalesce(r.text, '')
FROM incoming_rows AS r
JOIN row_documents AS d USING (row_no)
WHERE d.is_new OR d.is_changed
ORDER BY d.doc_id;
