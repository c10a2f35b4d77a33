-- One threshold for all subjects: half of the highest F1 that the held-out probabilities promise.
-- Documents that the queue chose are harder than the archive's others, and so promise too little.
UPDATE model_subjects SET threshold = (
    SELECT round(least(greatest($lowest, max(expected_f1) / 2 * (1 + chosen.share / 2)), 0.5), 4)
    FROM (
        SELECT
            2 * sum(probability) OVER best_first / (count(*) OVER best_first + count_if(labelled) OVER ())
                AS expected_f1
        FROM training_scores
        WHERE model_id = $model_id
        WINDOW best_first AS (ORDER BY probability DESC)
    ), (
        SELECT avg((doc_id IN (SELECT doc_id FROM queue_choices WHERE reason = 'chosen'))::INTEGER) AS share
        FROM training
    ) AS chosen
    GROUP BY chosen.share
)
WHERE model_id = $model_id;
