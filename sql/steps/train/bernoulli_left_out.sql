-- Each sampled document's scores, with its own counts subtracted from the model.
CREATE OR REPLACE TEMP TABLE left_out_scores AS
SELECT
    doc_id, subject_id, length > 0 AS has_words,
    log_prior + CASE own WHEN 1 THEN absent_less_one ELSE absent END + coalesce(evidence, 0)
        + vocabulary_size * ln((members - own + 1) / (members - own + 2)) - length * ln(members - own + 1) AS score
FROM left_out_pairs
LEFT JOIN (
    SELECT doc_id, subject_id, steady_sum(stays * ln(1 + n - own) - absence(n, members - own)) AS evidence
    FROM left_out_counts
    JOIN subject_sizes USING (subject_id)
    GROUP BY doc_id, subject_id
) USING (doc_id, subject_id);

CREATE OR REPLACE TEMP VIEW pair_scores AS FROM left_out_scores;
