-- Replaces the true errors of the documents in measured, and their confusions with those in confused.
DELETE FROM true_errors WHERE doc_id IN (SELECT doc_id FROM measured);
DELETE FROM document_confusions WHERE doc_id IN (SELECT doc_id FROM measured);
INSERT INTO true_errors BY NAME SELECT * FROM measured SEMI JOIN document_registry USING (doc_id);
INSERT INTO document_confusions
SELECT doc_id, coalesce(seen, ''), coalesce(meant, ''), occurrences
FROM confused SEMI JOIN document_registry USING (doc_id);
