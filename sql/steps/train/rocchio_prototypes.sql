-- lrc weights and Rocchio's prototypes (Ittner, Lewis and Ahn, sections 2.1 and 2.2).
CREATE OR REPLACE TEMP VIEW raw_weights AS
SELECT doc_id, feature_id, term_weight('log', c.occurrences) * scale AS weight
FROM word_counts AS c
JOIN kept USING (word_id);

CREATE OR REPLACE TEMP TABLE lengths AS
SELECT doc_id, sqrt(steady_sum(weight * weight)) AS length FROM raw_weights GROUP BY doc_id HAVING length > 0;

-- Each document also counts once under one of its subjects, so that one pass gives each term's total too.
CREATE OR REPLACE TEMP TABLE rocchio_sums AS
WITH members AS MATERIALIZED (
    SELECT doc_id, subject_id, length, (row_number() OVER (PARTITION BY doc_id) = 1)::INTEGER AS once
    FROM lengths
    LEFT JOIN examples USING (doc_id)
),
sums AS MATERIALIZED (
    SELECT feature_id, subject_id, steady_sum(weight / length) AS inside, steady_sum(once * weight / length) AS own
    FROM raw_weights
    JOIN members USING (doc_id)
    GROUP BY feature_id, subject_id
)
SELECT feature_id, subject_id, inside, total - inside AS outside, members, $documents - members AS others
FROM sums
JOIN (SELECT feature_id, steady_sum(own) AS total FROM sums GROUP BY feature_id) USING (feature_id)
JOIN subject_sizes USING (subject_id);

INSERT INTO model_weights BY NAME
SELECT
    $model_id AS model_id, feature_id, subject_id,
    rocchio_weight(inside, members, outside, others, $beta, $gamma) AS weight
FROM rocchio_sums
WHERE weight > 0
ORDER BY feature_id, subject_id;
