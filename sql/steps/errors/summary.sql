-- The figures that `ocrdb errors` prints. The true rates are pooled over all transcribed documents.
SELECT *
FROM (SELECT coalesce(any_value(languages), []) AS languages FROM error_analysis),
    (
        SELECT
            count(*) AS error_terms,
            count(*) FILTER (kind = 'misspelling') AS misspellings,
            count(*) FILTER (kind = 'run-together') AS run_together,
            count(*) FILTER (kind = 'split') AS split,
            count(*) FILTER (kind = 'garbage') AS garbage
        FROM error_terms WHERE probability >= 0.5
    ),
    (SELECT avg(accuracy) AS estimated_accuracy FROM page_quality),
    (
        SELECT
            nullif(count(*), 0) AS transcribed,
            sum(character_errors) / greatest(sum(characters), 1) AS character_error_rate,
            sum(word_errors) / greatest(sum(words), 1) AS word_error_rate,
            sum(unordered_word_errors) / greatest(sum(words), 1) AS unordered_word_error_rate
        FROM true_errors SEMI JOIN text_revisions USING (doc_id, revision)
    );
