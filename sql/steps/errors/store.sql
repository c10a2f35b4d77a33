-- Adds the findings in the Parquet files $terms and $pages, on the texts listed in revisions(doc_id, revision).
CREATE OR REPLACE TEMP TABLE found_terms AS
SELECT * REPLACE (nullif(likely_word, '') AS likely_word, nullif(misread, '') AS misread)
FROM read_parquet($terms) ANTI JOIN error_terms USING (term);

CREATE OR REPLACE TEMP TABLE found_counts AS
SELECT t.term, c.documents, c.occurrences
FROM (SELECT term_id, count(*) AS documents, sum(occurrences)::BIGINT AS occurrences FROM postings GROUP BY term_id) AS c
JOIN (FROM terms SEMI JOIN found_terms USING (term)) AS t USING (term_id);

INSERT INTO error_terms
SELECT
    term, likely_word, round(probability, 3), documents, occurrences, kind,
    CASE WHEN likely_word IS NOT NULL THEN round(certainty, 3) END,
    list_transform(string_split(misread, ';'), lambda pair: {seen: split_part(pair, '>', 1), meant: split_part(pair, '>', 2)})
FROM found_terms JOIN found_counts USING (term)
ORDER BY likely_word, term;

DELETE FROM page_errors WHERE doc_id IN (SELECT doc_id FROM revisions);
INSERT INTO page_errors
SELECT doc_id, page_no, revision, words, error_words, characters, round(wrong_characters, 2)
FROM read_parquet($pages)
JOIN (FROM revisions SEMI JOIN text_revisions USING (doc_id, revision)) AS unchanged USING (doc_id)
ORDER BY doc_id, page_no;

UPDATE error_analysis SET
    languages = string_split($languages, ' '),
    words_since = words_since + $new_words,
    last_term_id = $last_term_id,
    confusion_model = $model;
