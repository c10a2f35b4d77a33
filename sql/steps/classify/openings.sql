-- The features of the openings of the documents in batch(doc_id), one row for each occurrence.
CREATE OR REPLACE TEMP TABLE openings AS
SELECT doc_id, text_opening(coalesce(start, '')) AS opening, length
FROM (FROM text_revisions SEMI JOIN batch USING (doc_id) WHERE $wanted)
LEFT JOIN (
    SELECT doc_id, string_agg(left(text, 500), chr(11) ORDER BY page_no) AS start
    FROM pages
    SEMI JOIN batch USING (doc_id)
    WHERE $wanted AND doc_id BETWEEN $first AND $last
    GROUP BY doc_id
) USING (doc_id);

CREATE OR REPLACE TEMP VIEW opening_terms AS
SELECT doc_id, unnest(opening_features(opening, tokenize(opening), length)) AS term FROM openings;
