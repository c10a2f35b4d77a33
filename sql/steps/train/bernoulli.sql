-- Multi-variate naive Bayes: P(word | subject) = (1 + n) / (2 + members).
-- The intercept is the score with every word absent; a word that is present swaps its part of it.
-- absence(n, members) is ln(1 - P), less its value for a word that the subject never has.
CREATE OR REPLACE TEMP MACRO absence(n, members) AS ln(greatest(members + 1 - n, 1) / (members + 1));

CREATE OR REPLACE TEMP TABLE bayes_subjects AS
SELECT
    subject_id, members, steady_sum(absence(coalesce(n, 0), members)) AS absent,
    steady_sum(absence(coalesce(n, 0), members - 1)) AS absent_less_one
FROM subject_sizes
LEFT JOIN bayes_counts USING (subject_id)
GROUP BY subject_id, members;

INSERT INTO model_weights BY NAME
SELECT $model_id AS model_id, feature_id, subject_id, ln(1 + n) - absence(n, members) AS weight
FROM bayes_counts
JOIN subject_sizes USING (subject_id)
ORDER BY feature_id, subject_id;

INSERT INTO model_subjects BY NAME
SELECT
    $model_id AS model_id, subject_id, members AS examples, -ln(members + 1) AS per_term,
    ln(members / sum(members) OVER ()) + absent
        + (SELECT count(*) FROM kept) * ln((members + 1) / (members + 2)) AS intercept
FROM bayes_subjects
ORDER BY subject_id;
