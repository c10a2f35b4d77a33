-- The subjects to decide on, in an order that a decision does not change: the model's best, then the others as
-- they were first decided. Until the model has an opinion, the scheme's commonest subjects take the place of its best.
WITH predicted AS MATERIALIZED (
    SELECT p.subject_id, p.probability, p.assigned, p.trained_on, p.rank, m.single_label
    FROM model_predictions AS p
    JOIN models AS m USING (model_id)
    WHERE p.doc_id = $doc_id AND m.is_current AND m.scheme = $scheme
),
decided AS MATERIALIZED (
    SELECT d.*, first.decided_at AS first_decided_at
    FROM (SELECT subject_id, accepted, source FROM current_decisions WHERE doc_id = $doc_id) AS d
    JOIN (
        SELECT subject_id, min(decided_at) AS decided_at FROM subject_decisions WHERE doc_id = $doc_id GROUP BY ALL
    ) AS first USING (subject_id)
),
commonest AS (
    SELECT subject_id
    FROM subject_decisions
    SEMI JOIN (FROM subjects WHERE scheme = $scheme) USING (subject_id)
    WHERE accepted AND doc_id <> $doc_id AND NOT EXISTS (FROM predicted)
    GROUP BY subject_id
    ORDER BY count(*) DESC, subject_id
    LIMIT 9
),
offered AS (
    SELECT subject_id, rank AS place FROM predicted WHERE assigned OR rank <= $best
    UNION ALL
    SELECT subject_id, subject_id FROM commonest
)
SELECT
    subject_id, s.subject, s.scheme, subject_caption(s) AS caption, p.probability, d.accepted, d.source,
    coalesce(p.assigned, false) AS assigned, coalesce(p.trained_on, false) AS trained_on,
    coalesce(p.single_label, false) AS single_label
FROM offered AS o
FULL JOIN decided AS d USING (subject_id)
LEFT JOIN predicted AS p USING (subject_id)
JOIN subjects AS s USING (subject_id)
ORDER BY o.place NULLS LAST, d.first_decided_at, s.subject;
