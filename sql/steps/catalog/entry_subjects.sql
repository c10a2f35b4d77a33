-- The accepted, rejected and suggested subjects of chosen(doc_id). With $all false, those that are in the
-- document's imported record already are left out.
SELECT doc_id, subject_id, accepted, model, probability
FROM (
    SELECT doc_id, subject_id, accepted, NULL AS model, NULL AS probability
    FROM current_decisions WHERE doc_id BETWEEN $first AND $last AND ($all OR source <> 'catalog')
    UNION ALL
    SELECT doc_id, subject_id, true, model, probability
    FROM suggestions WHERE doc_id BETWEEN $first AND $last AND is_open
)
SEMI JOIN chosen USING (doc_id)
ORDER BY doc_id, probability DESC NULLS FIRST, subject_id;
