-- The next sets: each subject that a document has, and above them each scheme.
WITH used AS (
    SELECT scheme, coalesce(label, notation, subject) AS label FROM subjects
    WHERE subject_id IN (
        SELECT subject_id FROM subject_decisions WHERE accepted
        UNION
        SELECT subject_id FROM model_predictions SEMI JOIN (FROM models WHERE is_current) AS m USING (model_id)
        WHERE assigned AND probability >= $min_confidence
    )
), sets AS (
    SELECT oai_set(scheme, label) AS spec, label AS name FROM used
    UNION ALL
    SELECT DISTINCT split_part(oai_set(scheme, ''), ':', 1), 'Subjects of the scheme ' || scheme FROM used
)
SELECT spec, min(name) FROM sets WHERE spec > $after GROUP BY spec ORDER BY spec LIMIT $most;
