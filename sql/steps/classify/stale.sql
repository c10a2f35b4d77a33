-- The documents that a model has not classified as they now read; with $all, every document.
CREATE OR REPLACE TEMP TABLE to_score AS
SELECT doc_id, revision, length
FROM text_revisions
ANTI JOIN (FROM classified_documents WHERE model_id = $model_id AND NOT $all) USING (doc_id, revision);
