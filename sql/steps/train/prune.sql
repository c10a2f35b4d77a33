-- Drops stopwords where asked, and words that too few training documents have, or have too seldom.
CREATE OR REPLACE TEMP TABLE word_frequencies AS
SELECT word_id, count(*)::INTEGER AS documents, sum(occurrences)::BIGINT AS occurrences
FROM word_counts
GROUP BY ALL;

CREATE OR REPLACE TEMP TABLE vocabulary AS
SELECT word_id, word, documents, occurrences
FROM word_frequencies
JOIN word_names USING (word_id)
WHERE documents >= $min_df AND occurrences >= $min_occurrences
    AND word NOT IN (SELECT unnest(stoplist()) WHERE $drop_stopwords);
