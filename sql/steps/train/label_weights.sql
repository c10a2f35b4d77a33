-- The user's own term of Rocchio's formula: each subject's labels as a vector of unit length, in which
-- alternative labels count half, and each word's share of the preferred label.
WITH weighted AS MATERIALIZED (
    SELECT subject_id, feature_id, idf * preferred::INTEGER AS in_label, idf * (1 + preferred::INTEGER) AS weight
    FROM label_words AS w
    JOIN new_features AS f ON f.term = w.word
)
SELECT subject_id, feature_id, (weight / length)::FLOAT AS weight, (in_label / greatest(total, 1e-9))::FLOAT AS share
FROM weighted
JOIN (
    SELECT subject_id, sqrt(steady_sum(weight * weight)) AS length, steady_sum(in_label) AS total
    FROM weighted
    GROUP BY subject_id
) USING (subject_id);
