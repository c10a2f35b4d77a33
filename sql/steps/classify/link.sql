-- Probabilities and decisions for candidates(doc_id, subject_id, score, log_total, similarity, rank, has_words).
INSERT INTO scored
SELECT
    doc_id, subject_id, score,
    tempered(link_probability($link, a + b * score, log_total), similarity, familiar_similarity, score, familiar_score)
        AS probability,
    rank, is_assigned(probability, rank, has_words::BOOLEAN, threshold, $assign_best, $single_label, $cutoff::DOUBLE),
    has_words::BOOLEAN
FROM candidates
JOIN (FROM model_subjects WHERE model_id = $model_id) USING (subject_id);
