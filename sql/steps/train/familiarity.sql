-- How similar to a subject's centroid, and how high in score, its own documents are when held out.
-- A document below nearly all of them may be of a kind that training never saw. Subjects with few examples
-- take the bounds of all subjects together. Reads candidates.
UPDATE model_subjects SET familiar_similarity = bounds.similarity, familiar_score = bounds.score
FROM (
    WITH members AS MATERIALIZED (FROM candidates SEMI JOIN examples USING (doc_id, subject_id) WHERE rank = 1),
    own AS (
        SELECT
            subject_id, quantile_cont(similarity, $similarity_share::DOUBLE) AS similarity,
            quantile_cont(score, $score_share::DOUBLE) AS score
        FROM members
        GROUP BY subject_id
        HAVING count(*) >= 10
    ),
    pooled AS (
        SELECT
            quantile_cont(similarity, $similarity_share::DOUBLE) AS similarity,
            quantile_cont(score, $score_share::DOUBLE) AS score
        FROM members
    )
    SELECT
        subject_id, coalesce(own.similarity, pooled.similarity, 0.3) AS similarity,
        coalesce(own.score, pooled.score) AS score
    FROM subject_sizes
    LEFT JOIN own USING (subject_id), pooled
) AS bounds
WHERE model_id = $model_id AND model_subjects.subject_id = bounds.subject_id;
