-- Joins document_folders to folder_labels(folder, root, subject, split), and lists the documents left over.
CREATE OR REPLACE TEMP TABLE incoming_labels AS
SELECT d.doc_id, f.subject, f.split
FROM document_folders AS d JOIN folder_labels AS f ON f.folder = d.folder AND coalesce(f.root, '') = d.root;

CREATE OR REPLACE TEMP TABLE incoming_splits AS
SELECT doc_id, coalesce($split, split) AS split FROM incoming_labels WHERE subject IS NOT NULL;

SELECT name FROM document_registry
WHERE doc_id IN (SELECT doc_id FROM incoming_labels GROUP BY doc_id HAVING count(subject) = 0)
ORDER BY name;
