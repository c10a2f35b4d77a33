-- F1 is highest when the threshold is half of that highest F1. Each subject's is estimated from the
-- calibrated probabilities of the training documents.
UPDATE model_subjects SET threshold = round(least(greatest($lowest, best_f1 / 2), 0.5), 4)
FROM (
    SELECT subject_id, max(expected_f1) AS best_f1
    FROM (
        SELECT
            subject_id,
            2 * sum(probability * stands_for) OVER best_first / (sum(stands_for) OVER best_first + members)
                AS expected_f1
        FROM (
            SELECT
                subject_id, members, link_probability('logistic', a + b * score, 0) AS probability,
                CASE WHEN labelled THEN per_positive ELSE per_negative END AS stands_for
            FROM similarities
            JOIN subject_samples USING (subject_id)
            JOIN (FROM model_subjects WHERE model_id = $model_id) USING (subject_id)
            WHERE labelled OR probability >= $lowest
        )
        WINDOW best_first AS (PARTITION BY subject_id ORDER BY probability DESC)
    )
    GROUP BY subject_id
) AS best
WHERE model_id = $model_id AND model_subjects.subject_id = best.subject_id;
