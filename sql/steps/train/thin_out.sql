-- Keeps the training documents within a budget: each subject's first twenty examples, then at random.
DELETE FROM training WHERE doc_id IN (
    SELECT doc_id
    FROM training
    LEFT JOIN (
        SELECT doc_id, min(turn) AS turn
        FROM (
            SELECT doc_id, row_number() OVER (PARTITION BY subject_id ORDER BY lot, doc_id) AS turn
            FROM examples JOIN training USING (doc_id)
        )
        GROUP BY ALL
    ) USING (doc_id)
    WINDOW so_far AS (ORDER BY least(turn, 21), lot, doc_id ROWS UNBOUNDED PRECEDING)
    -- A long document repeats its words, so it takes less room than its length says.
    QUALIFY count(*) OVER so_far > $documents OR sum(least(length, 20 * sqrt(length))) OVER so_far > $terms
);
