-- The next documents of a harvest. For a set these are candidates: their entries have the last word.
WITH members AS (
    SELECT subject_id FROM subjects
    WHERE $set IS NOT NULL AND starts_with(oai_set(scheme, coalesce(label, notation, subject)) || ':', $set || ':')
)
SELECT doc_id FROM document_registry ANTI JOIN undescribed_documents USING (doc_id)
WHERE doc_id > $after AND changed_at >= $start AND changed_at < $end AND (
    $set IS NULL OR doc_id IN (
        SELECT doc_id FROM subject_decisions SEMI JOIN members USING (subject_id) WHERE doc_id > $after
        UNION ALL
        SELECT doc_id FROM model_predictions SEMI JOIN members USING (subject_id) WHERE assigned AND doc_id > $after
    )
)
ORDER BY doc_id
LIMIT $most;
