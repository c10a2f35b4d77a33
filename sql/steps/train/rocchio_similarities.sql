-- Training documents' similarities to the prototypes. With $left_out = 1 the document's own weights are
-- taken from the unclipped sums first; a subject's only example stays in, or nothing would be left.
-- The sampled documents meet every subject; further examples meet their own.
CREATE OR REPLACE TEMP TABLE positives AS
FROM examples SEMI JOIN sampled USING (doc_id)
UNION
SELECT doc_id, subject_id FROM (
    SELECT doc_id, subject_id, lot, row_number() OVER (PARTITION BY subject_id ORDER BY lot, doc_id) AS turn
    FROM examples JOIN training USING (doc_id)
    QUALIFY turn <= 100
    ORDER BY turn, lot, doc_id, subject_id
    LIMIT 60000
);

CREATE OR REPLACE TEMP TABLE sample_weights AS
SELECT doc_id, feature_id, weight / length AS weight
FROM raw_weights
JOIN (FROM lengths WHERE doc_id IN (SELECT doc_id FROM positives UNION ALL FROM sampled)) USING (doc_id);

CREATE OR REPLACE TEMP TABLE similarities AS
WITH as_member AS (
    SELECT doc_id, subject_id, steady_sum(weight * rocchio_weight(
        inside - taken * weight, members - taken, outside, others, $beta, $gamma
    )) AS score
    FROM sample_weights
    JOIN positives USING (doc_id)
    JOIN (SELECT *, least($left_out, members - 1) AS taken FROM rocchio_sums) USING (feature_id, subject_id)
    GROUP BY doc_id, subject_id
),
-- For a document outside the subject the weight is linear in its own, until it is clipped.
lines AS MATERIALIZED (
    SELECT
        feature_id, subject_id, $gamma / greatest(others - $left_out, 1) AS step,
        $beta * inside / members - step * outside AS base, step * $left_out AS slope
    FROM rocchio_sums
    WHERE base + slope > 0
),
as_other AS (
    SELECT doc_id, subject_id, steady_sum(weight * greatest(0, base + slope * weight)) AS score
    FROM (FROM sample_weights SEMI JOIN sampled USING (doc_id))
    JOIN lines USING (feature_id)
    GROUP BY doc_id, subject_id
)
SELECT doc_id, subject_id, coalesce(score, 0) AS score, true AS labelled
FROM positives
LEFT JOIN as_member USING (doc_id, subject_id)
UNION ALL
SELECT doc_id, subject_id, coalesce(score, 0), false
FROM (SELECT doc_id, subject_id FROM sampled, subject_sizes)
ANTI JOIN positives USING (doc_id, subject_id)
LEFT JOIN as_other USING (doc_id, subject_id);

CREATE OR REPLACE TEMP VIEW pair_scores AS
SELECT doc_id, subject_id, score, doc_id IN (SELECT doc_id FROM lengths) AS has_words
FROM similarities
SEMI JOIN sampled USING (doc_id);
