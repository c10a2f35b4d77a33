SELECT term, min({'doc_id': doc_id, 'page_no': page_no, 'token_no': token_no}, $most)
FROM (
    SELECT doc_id, page_no, token_no, unnest(split_terms(text)) AS term
    FROM page_words
    WHERE doc_id IN $doc_ids AND x0 IS NOT NULL
)
WHERE term IN $terms
GROUP BY term;
