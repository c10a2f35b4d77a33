--- Every occurrence of a term or phrase, exactly as spelt, with the words on either side.
--- before: The words that come before it on its page.
--- text: The word as printed; for a phrase or a hyphenated word, the first one.
--- after: The words that follow.
--- confidence: How likely the reading is right, 0 to 1; NULL where unknown.
CREATE OR REPLACE MACRO term_in_context(term, words := 8) AS TABLE
WITH holders AS (
    SELECT m.doc_id, m.variants FROM matching_documents('"' || replace(term, '"', ' ') || '"', misreadings := false) AS m
),
starts AS (
    SELECT
        h.doc_id, h.page_no, CASE WHEN len(h.pieces) > 1 THEN regexp_extract_all(h.text, '\S+') END AS printed,
        regexp_extract_all(array_to_string(list_transform(h.pieces, lambda piece, place:
            CASE WHEN place % 2 = 0 THEN regexp_replace(piece, '\S', 'H\0') ELSE piece END), ''), '\S+') AS marked
    FROM hit_pages('"' || replace(term, '"', ' ') || '"', 'holders') AS h
),
occurrences AS (
    SELECT
        s.doc_id, s.page_no, s.token_no,
        list_aggregate(s.printed[greatest(s.token_no - words, 1):s.token_no - 1], 'string_agg', ' ') AS before,
        s.printed[s.token_no] AS text,
        list_aggregate(s.printed[s.token_no + 1:s.token_no + words], 'string_agg', ' ') AS after
    FROM (SELECT *, unnest(marked_numbers(marked))::INTEGER AS token_no FROM starts) AS s
)
SELECT o.doc_id, d.name, o.page_no, o.token_no, coalesce(o.before, '') AS before, o.text, coalesce(o.after, '') AS after,
    w.confidence, w.x0, w.y0, w.x1, w.y1
FROM occurrences AS o
JOIN document_registry AS d USING (doc_id)
LEFT JOIN page_words AS w USING (doc_id, page_no, token_no)
ORDER BY o.doc_id, o.page_no, o.token_no;
