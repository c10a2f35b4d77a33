-- Counts every term over chosen_documents(doc_id). Hashes stand for the terms, to save memory.
CREATE OR REPLACE TEMP TABLE counted_terms AS
SELECT term_id, count(*)::INTEGER AS documents, sum(occurrences)::BIGINT AS occurrences
FROM postings SEMI JOIN chosen_documents USING (doc_id)
GROUP BY term_id;

SELECT hash(term) AS key, term_id, documents, least(occurrences, 2147483647)::INTEGER AS occurrences
FROM counted_terms JOIN terms USING (term_id)
ORDER BY key;
