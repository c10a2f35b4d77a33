-- Turns scores for every subject into candidates. Reads pair_scores(doc_id, subject_id, score, has_words).
CREATE OR REPLACE TEMP TABLE ranked_pairs AS
WITH odds AS MATERIALIZED (
    SELECT doc_id, subject_id, score, has_words, a + b * score AS log_odds
    FROM pair_scores
    JOIN (FROM model_subjects WHERE model_id = $model_id) USING (subject_id)
),
best AS MATERIALIZED (
    SELECT doc_id, max(log_odds) AS best, min((-log_odds, subject_id), $depth) AS leaders FROM odds GROUP BY doc_id
),
totals AS (
    SELECT doc_id, best + ln(steady_sum(exp(log_odds - best))) AS log_total
    FROM odds JOIN best USING (doc_id)
    GROUP BY doc_id, best
)
SELECT doc_id, subject_id, score, log_total, 0 AS similarity, rank, has_words
FROM (
    SELECT doc_id, unnest(leaders)[2] AS subject_id, unnest(range(1, len(leaders) + 1)) AS rank FROM best
)
JOIN odds USING (doc_id, subject_id)
JOIN totals USING (doc_id);
