-- The training documents' words, where terms that fold or stem alike are one word.
CREATE OR REPLACE TEMP TABLE term_words AS
SELECT term_id, word, min(term_id) OVER (PARTITION BY word) AS word_id
FROM (
    SELECT term_id, word_form(coalesce(likely_word, term), $stemmed) AS word
    FROM terms
    LEFT JOIN (FROM model_folds WHERE model_id = $model_id) USING (term)
    WHERE term_id IN (SELECT term_id FROM postings SEMI JOIN training USING (doc_id))
);

CREATE OR REPLACE TEMP TABLE merged_counts AS
SELECT doc_id, word_id, sum(occurrences)::INTEGER AS occurrences
FROM postings
SEMI JOIN training USING (doc_id)
JOIN term_words USING (term_id)
GROUP BY ALL;

CREATE OR REPLACE TEMP VIEW word_counts AS FROM merged_counts;

CREATE OR REPLACE TEMP VIEW word_names AS SELECT word_id, word FROM term_words WHERE word_id = term_id;
