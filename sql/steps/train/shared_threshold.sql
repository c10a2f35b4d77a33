-- One threshold for all subjects: half of the highest F1 that the held-out probabilities promise.
UPDATE model_subjects SET threshold = (
    SELECT round(least(greatest($lowest, max(expected_f1) / 2), 0.5), 4)
    FROM (
        SELECT
            2 * sum(probability) OVER best_first / (count(*) OVER best_first + count_if(labelled) OVER ())
                AS expected_f1
        FROM training_scores
        WHERE model_id = $model_id
        WINDOW best_first AS (ORDER BY probability DESC)
    )
)
WHERE model_id = $model_id;
