-- A scheme's labels, and the documents that have them or were found to have none.
-- lot orders documents at random, yet reproducibly.
CREATE OR REPLACE TEMP TABLE scheme_labels AS SELECT doc_id, subject_id FROM labels WHERE scheme = $scheme;

CREATE OR REPLACE TEMP TABLE labelled AS
SELECT doc_id, split IS NOT DISTINCT FROM 'test' AS is_test, length, hash(name) AS lot
FROM document_registry
JOIN text_revisions USING (doc_id)
WHERE doc_id IN (
    SELECT doc_id FROM scheme_labels UNION ALL SELECT doc_id FROM no_subject_decisions WHERE scheme = $scheme
);
