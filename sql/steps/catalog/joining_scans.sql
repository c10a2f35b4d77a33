-- From key_links, leaves joining_scans(scan_no, doc_id): the scans of documents that are only a record so far.
-- Gives the ambiguous records.
CREATE OR REPLACE TEMP TABLE waiting_links AS
FROM key_links WHERE record_no IN (SELECT doc_id FROM pages WHERE origin = 'catalog');

CREATE OR REPLACE TEMP TABLE joining_scans AS
SELECT target_no AS scan_no, record_no AS doc_id FROM waiting_links WHERE target_no IS NOT NULL;

SELECT d.name, l.key
FROM waiting_links AS l JOIN document_registry AS d ON d.doc_id = l.record_no
WHERE l.target_no IS NULL
ORDER BY d.name;
