-- What the OCR engine said of batch_terms(term_no, term) in batch_documents(doc_id): confidence and second reading.
WITH words AS (
    SELECT doc_id, page_no, token_no, text, confidence
    FROM page_words SEMI JOIN batch_documents USING (doc_id)
    WHERE doc_id BETWEEN $first AND $last
), confidences AS (
    SELECT term, round(sum(total) / sum(times), 4) AS confidence
    FROM (
        SELECT unnest(split_terms(text)) AS term, sum(confidence) AS total, count(*) AS times
        FROM words WHERE confidence IS NOT NULL GROUP BY text
    )
    GROUP BY term
), rereadings AS (
    SELECT split_terms(w.text) AS seen, split_terms(a.text) AS other, coalesce(a.confidence, 0.5) AS weight
    FROM alternatives AS a JOIN words AS w USING (doc_id, page_no, token_no)
    WHERE a.doc_id BETWEEN $first AND $last
), second_readings AS (
    SELECT term, first(other ORDER BY weight DESC, other) AS second_reading
    FROM (
        SELECT seen[1] AS term, other[1] AS other, round(sum(weight), 4) AS weight
        FROM rereadings
        WHERE len(seen) = 1 AND len(other) = 1 AND seen <> other
        GROUP BY ALL
    )
    GROUP BY term
)
SELECT hash(term) AS key, coalesce(confidence, 'NaN') AS confidence, coalesce(second_reading, '') AS second_reading
FROM batch_terms LEFT JOIN confidences USING (term) LEFT JOIN second_readings USING (term)
ORDER BY term_no;
