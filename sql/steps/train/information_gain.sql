-- Keeps the words whose presence says most about the subject: the highest mutual information.
-- Terms that are the same for every word are left out of the gain, and it is not divided by the total.
CREATE OR REPLACE TEMP MACRO x_ln_x(x) AS x * ln(greatest(x, 1));

DELETE FROM vocabulary WHERE word_id NOT IN (
    WITH together AS (
        SELECT word_id, subject_id, count(*) AS n
        FROM word_counts
        SEMI JOIN vocabulary USING (word_id)
        JOIN examples USING (doc_id)
        GROUP BY ALL
    ),
    gains AS (
        SELECT
            word_id,
            fsum(x_ln_x(n) + x_ln_x(members - n) - x_ln_x(members))
                - x_ln_x(sum(n)) - x_ln_x((SELECT count(*) FROM examples) - sum(n)) AS gain
        FROM together
        JOIN subject_sizes USING (subject_id)
        GROUP BY word_id
    )
    SELECT word_id FROM gains JOIN vocabulary USING (word_id) ORDER BY round(gain, 6) DESC, word LIMIT $max_terms
);
