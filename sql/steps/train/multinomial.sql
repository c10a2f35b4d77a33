-- Multinomial naive Bayes with Laplace smoothing (Taghva and others, equation 4).
-- ln P(word | subject) = ln(1 + n) - ln(vocabulary + total). Only the first part depends on the word, and it
-- is 0 for most, so the weights stay sparse.
CREATE OR REPLACE TEMP TABLE bayes_subjects AS
SELECT subject_id, members, coalesce(sum(n), 0) AS total
FROM subject_sizes
LEFT JOIN bayes_counts USING (subject_id)
GROUP BY subject_id, members;

INSERT INTO model_weights BY NAME
SELECT $model_id AS model_id, feature_id, subject_id, ln(1 + n) AS weight
FROM bayes_counts
ORDER BY feature_id, subject_id;

INSERT INTO model_subjects BY NAME
SELECT
    $model_id AS model_id, subject_id, members AS examples, ln(members / sum(members) OVER ()) AS intercept,
    -ln((SELECT count(*) FROM kept) + total) AS per_term
FROM bayes_subjects
ORDER BY subject_id;
