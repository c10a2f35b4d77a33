-- What the user should hear about the labels that a source has just given: (message, names).
WITH given AS (
    SELECT DISTINCT doc_id, subject_id FROM incoming_labels JOIN subject_matches ON given = subject
), standing AS (
    SELECT * FROM subject_decisions JOIN subjects USING (subject_id)
    WHERE source <> $source AND scheme = $scheme AND doc_id IN (SELECT doc_id FROM given)
)
SELECT 'These subjects are not in the vocabulary, and were added to it', list(coalesce(label, subject) ORDER BY subject)
FROM subjects
WHERE NOT in_vocabulary AND subject_id IN (SELECT subject_id FROM subject_matches WHERE candidates IS NULL)
    AND EXISTS (FROM subjects WHERE scheme = $scheme AND in_vocabulary)
UNION ALL
SELECT 'Rows disagree on the split of these documents (test wins)', list(name ORDER BY name)
FROM document_registry WHERE doc_id IN (SELECT doc_id FROM new_splits WHERE disputed)
UNION ALL
SELECT 'These splits are not named test, so their documents are trained on', list(DISTINCT split ORDER BY split)
FROM new_splits WHERE split NOT IN ('train', 'test')
UNION ALL
SELECT 'These documents keep other subjects from another source', list(name ORDER BY name)
FROM document_registry
WHERE doc_id IN (SELECT doc_id FROM standing ANTI JOIN given USING (doc_id, subject_id) WHERE source <> 'review')
UNION ALL
SELECT 'A review has rejected a subject of these documents, and stands', list(name ORDER BY name)
FROM document_registry
WHERE doc_id IN (
    SELECT doc_id FROM standing SEMI JOIN given USING (doc_id, subject_id) WHERE source = 'review'
    GROUP BY doc_id, subject_id HAVING NOT arg_max(accepted, decided_at)
);
