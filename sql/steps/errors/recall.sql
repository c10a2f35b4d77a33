-- The earlier verdicts on the terms of documents that have not been analysed yet.
SELECT hash(term) AS key, term, coalesce(likely_word, '') AS likely_word, probability, coalesce(certainty, 0) AS certainty
FROM error_terms
WHERE term IN (
    SELECT term FROM term_counts
    WHERE doc_id IN (SELECT doc_id FROM text_revisions ANTI JOIN page_errors USING (doc_id, revision))
);
