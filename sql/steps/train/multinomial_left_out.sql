-- Each sampled document's scores, with its own counts subtracted from the model.
CREATE OR REPLACE TEMP TABLE left_out_scores AS
SELECT
    doc_id, subject_id, length > 0 AS has_words,
    log_prior + coalesce(evidence, 0)
        - length * ln(greatest(vocabulary_size + total - own * length - coalesce(dropped, 0), 1)) AS score
FROM left_out_pairs
LEFT JOIN (
    SELECT
        doc_id, subject_id, steady_sum(stays * amount * ln(1 + n - own * amount)) AS evidence,
        sum((1 - stays) * n) AS dropped
    FROM left_out_counts
    GROUP BY doc_id, subject_id
) USING (doc_id, subject_id);

CREATE OR REPLACE TEMP VIEW pair_scores AS FROM left_out_scores;
