-- a and b for each subject, by logistic regression on the similarities (section 2.3).
-- Where only a sample was scored, each pair stands for several.
CREATE OR REPLACE TEMP TABLE subject_samples AS
SELECT
    subject_id, members, count_if(labelled) AS positives, count_if(NOT labelled) AS negatives,
    members / greatest(positives, 1) AS per_positive,
    greatest($documents - members, 1) / greatest(negatives, 1) AS per_negative
FROM similarities
JOIN subject_sizes USING (subject_id)
GROUP BY subject_id, members;

-- Subjects with fewer than $own_fit examples share one fit. It learns from those that have a second
-- example, and from the next smallest subjects until it has twenty examples.
INSERT INTO model_subjects BY NAME
WITH pool AS (
    SELECT subject_id
    FROM subject_samples
    WHERE (members > 1 OR (SELECT max(members) FROM subject_sizes) = 1)
        AND (SELECT min(members) FROM subject_sizes) < $own_fit
    QUALIFY members < $own_fit
        OR coalesce(sum(members) OVER (ORDER BY members RANGE BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING), 0) < 20
),
fitted_on AS (
    SELECT subject_id, subject_id AS fit_id FROM subject_sizes WHERE members >= $own_fit
    UNION ALL
    SELECT subject_id, -1 FROM pool
),
fits AS MATERIALIZED (
    SELECT fit_id, fit_logistic(list(score), list(labelled)) AS fit
    FROM similarities
    JOIN fitted_on USING (subject_id)
    GROUP BY fit_id
)
SELECT
    $model_id AS model_id, subject_id, members AS examples,
    -- A slope below zero is noise: more similar is never less likely.
    CASE WHEN fit.b > 0 THEN fit.a + ln(per_positive / per_negative)
        ELSE ln(members / greatest($documents - members, 0.5)) END AS a,
    CASE WHEN fit.b > 0 THEN fit.b ELSE 0.01 END AS b
FROM subject_samples
JOIN fits ON fit_id = CASE WHEN members >= $own_fit THEN subject_id ELSE -1 END
ORDER BY subject_id;
