-- The linear method's features. With $detailed, they include character grams and the documents' openings,
-- and a word's scale is the length of the word together with its grams.
CREATE OR REPLACE TEMP TABLE new_features AS
WITH words AS (SELECT word AS term, documents FROM vocabulary ORDER BY documents DESC, word LIMIT $most),
counted AS (
    SELECT term, 'word' AS kind, documents FROM words
    UNION ALL
    SELECT DISTINCT word, 'label', documents FROM label_words WHERE word NOT IN (SELECT term FROM words)
    UNION ALL (
        SELECT term, 'gram', least(sum(documents), $documents) AS total
        FROM (
            SELECT unnest(word_grams(word)) AS term, documents
            FROM word_frequencies JOIN word_names USING (word_id)
            WHERE $detailed
        )
        GROUP BY term
        HAVING total >= $min_df
        ORDER BY total DESC, term
        LIMIT $most // 2
    )
    UNION ALL (
        SELECT term, 'opening', count(DISTINCT doc_id) AS total
        FROM opening_terms
        WHERE $detailed
        GROUP BY term
        HAVING total >= $min_df
        ORDER BY total DESC, term
        LIMIT $most // 2
    )
)
SELECT
    (row_number() OVER (ORDER BY kind DESC, documents DESC, term) - 1)::INTEGER AS feature_id, term, kind, documents,
    inverse_frequency($documents + 1, documents + 1) + CASE WHEN $detailed THEN 1 ELSE 0.01 END AS idf,
    CASE kind WHEN 'opening' THEN sqrt(idf) WHEN 'gram' THEN $gram_weight * idf ELSE idf END AS own
FROM counted;

CREATE OR REPLACE TEMP TABLE feature_parts AS
SELECT feature_id, feature_id AS part_id, own AS amount FROM new_features
UNION ALL
SELECT word.feature_id, gram.feature_id, gram.own
FROM (
    SELECT feature_id, unnest(word_grams(term)) AS term FROM new_features WHERE $detailed AND kind IN ('word', 'label')
) AS word
JOIN new_features AS gram ON gram.term = word.term;

INSERT INTO model_features
SELECT $model_id, feature_id, term, kind, documents, scale
FROM new_features
JOIN (SELECT feature_id, sqrt(steady_sum(amount * amount)) AS scale FROM feature_parts GROUP BY feature_id)
USING (feature_id)
ORDER BY feature_id;
