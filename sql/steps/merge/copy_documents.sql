-- Copies one batch of documents. Of a document that is here already it copies the files that are not
-- known and the pages that are not read. Leaves changed_documents(doc_id).
CREATE OR REPLACE TEMP TABLE batch AS FROM copies WHERE batch = $batch AND same_files;

INSERT INTO document_registry BY NAME
SELECT o.* EXCLUDE (changed_at) REPLACE (b.doc_id AS doc_id, b.name AS name)
FROM merged_archive.document_registry AS o JOIN batch AS b ON b.from_id = o.doc_id
WHERE b.is_new
ORDER BY b.doc_id;

UPDATE archive_info SET last_doc_id = greatest(last_doc_id, (SELECT max(doc_id) FROM batch));

-- Where either archive held a document out, it stays held out.
UPDATE document_registry AS d SET split = o.split
FROM batch AS b, merged_archive.document_registry AS o
WHERE NOT b.is_new AND d.doc_id = b.doc_id AND o.doc_id = b.from_id AND (d.split IS NULL OR o.split = 'test');

INSERT INTO files BY NAME
FROM (SELECT f.* REPLACE (b.doc_id AS doc_id) FROM merged_archive.files AS f JOIN batch AS b ON b.from_id = f.doc_id)
ANTI JOIN files USING (doc_id, path)
ORDER BY doc_id, file_no, role DESC, path;

CREATE OR REPLACE TEMP TABLE copied_pages AS
SELECT DISTINCT ON (b.doc_id, o.page_no) b.from_id, b.doc_id, o.page_no, b.is_new
FROM batch AS b
JOIN merged_archive.pages AS o ON o.doc_id = b.from_id
LEFT JOIN pages AS p ON p.doc_id = b.doc_id AND p.page_no = o.page_no
WHERE b.is_new OR (p.status IN ('pending', 'failed') AND o.status NOT IN ('pending', 'failed'))
ORDER BY b.from_id;

DELETE FROM pages AS p USING copied_pages AS c WHERE NOT c.is_new AND p.doc_id = c.doc_id AND p.page_no = c.page_no;

INSERT INTO pages BY NAME
SELECT o.* REPLACE (c.doc_id AS doc_id)
FROM merged_archive.pages AS o JOIN copied_pages AS c ON c.from_id = o.doc_id AND c.page_no = o.page_no
ORDER BY c.doc_id, o.page_no;

INSERT INTO page_words BY NAME
SELECT o.* REPLACE (c.doc_id AS doc_id)
FROM merged_archive.page_words AS o JOIN copied_pages AS c ON c.from_id = o.doc_id AND c.page_no = o.page_no
ORDER BY c.doc_id, o.page_no, o.token_no;

INSERT INTO alternatives BY NAME
SELECT o.* REPLACE (c.doc_id AS doc_id)
FROM merged_archive.alternatives AS o JOIN copied_pages AS c ON c.from_id = o.doc_id AND c.page_no = o.page_no
ORDER BY c.doc_id, o.page_no, o.token_no;

CREATE OR REPLACE TEMP TABLE changed_documents AS SELECT DISTINCT doc_id FROM copied_pages;

UPDATE document_registry SET changed_at = make_timestamp(epoch_us(now()))
WHERE doc_id IN (SELECT doc_id FROM copied_pages WHERE NOT is_new);

SELECT count(*) FROM copied_pages;
