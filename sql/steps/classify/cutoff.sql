-- The lowest probability from which the training documents' held-out suggestions reach a precision.
SELECT min(probability)
FROM (
    SELECT probability, avg(labelled::INTEGER) OVER (ORDER BY probability DESC) AS reached
    FROM training_scores
    WHERE model_id = $model_id AND (rank = 1 OR (rank <= 5 AND NOT $single_label))
)
WHERE reached >= $precision;
