-- Indexes the second readings of changed_documents(doc_id).
DELETE FROM alternative_terms WHERE doc_id IN (FROM changed_documents);

INSERT INTO alternative_terms
SELECT term, doc_id, array_to_string(first_terms, ' '), max(confidence)
FROM (
    SELECT a.doc_id, a.confidence, split_terms(w.text) AS first_terms, unnest(split_terms(a.text)) AS term
    FROM alternatives AS a
    SEMI JOIN changed_documents USING (doc_id)
    JOIN page_words AS w USING (doc_id, page_no, token_no)
)
WHERE len(first_terms) > 0 AND NOT list_contains(first_terms, term) AND length(term) > 2
GROUP BY ALL
ORDER BY ALL;
