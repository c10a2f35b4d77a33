-- How far the review of a scheme has come.
SELECT
    (SELECT count(*) FROM document_registry) AS documents,
    count(DISTINCT doc_id) AS decided,
    count(DISTINCT doc_id) FILTER (decided_at > trained_at) AS since_training,
    (SELECT count(*) > 0 FROM models WHERE is_current AND scheme = $scheme) AS trained
FROM (
    SELECT doc_id, decided_at FROM subject_decisions SEMI JOIN (FROM subjects WHERE scheme = $scheme) USING (subject_id)
    UNION ALL
    SELECT doc_id, decided_at FROM no_subject_decisions WHERE scheme = $scheme
)
CROSS JOIN (SELECT max(trained_at) AS trained_at FROM models WHERE is_current AND scheme = $scheme);
