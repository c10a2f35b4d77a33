-- The subject that was asked for, by name or label; or else those assigned, and at least the best one.
-- A subject outside the document's ten best has no probability here.
SELECT s.subject, s.label, c.probability
FROM subjects AS s
SEMI JOIN (
    SELECT subject_id FROM model_subjects JOIN models USING (model_id) WHERE coalesce(model = $model, is_current)
) USING (subject_id)
LEFT JOIN classify_text(joined_pages($doc_id), model := $model) AS c USING (subject)
WHERE CASE
    WHEN $subject::VARCHAR IS NULL THEN c.assigned OR c.rank = 1
    ELSE s.subject = $subject OR lower(s.label) = lower($subject)
END
ORDER BY c.model, c.rank, s.subject;
