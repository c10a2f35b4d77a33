--- The documents that match a query, best first. top and skip choose a stretch of the ranking, and among is a list of
--- doc_ids to keep to. Only the first `described` rows get a page, snippet and boxes: by default all of top, or else
--- 2,000 in an archive of up to 20,000 pages and 50 in a larger one.
--- rank: The place in the ranking, from 1.
--- score: BM25. Documents that need a misreading are scaled to fall below the rest.
--- misread: Whether the document matches only thanks to a misreading.
--- page_no: The page with the most different hits.
--- snippet: The text around that page's longest hit.
--- matched: The words of the hits on that page, as printed.
--- boxes: Each such word's x0, y0, x1 and y1. Empty for plain text.
CREATE OR REPLACE MACRO search(
    query, top := NULL, skip := 0, among := NULL, described := NULL, misreadings := true, any_word := false
) AS TABLE
WITH ranked AS MATERIALIZED (
    SELECT *, skip + row_number() OVER (ORDER BY m.score DESC, m.doc_id) AS rank
    FROM (
        SELECT *
        FROM matching_documents(query, misreadings := misreadings, any_word := any_word) AS d
        WHERE among IS NULL OR d.doc_id IN (SELECT unnest(among::INTEGER[]))
        ORDER BY d.score DESC, d.doc_id
        LIMIT top OFFSET skip
    ) AS m
),
-- DuckDB looks up 50 documents in a table, but for more it reads the whole table.
leading_documents AS (
    SELECT doc_id, variants
    FROM ranked
    WHERE coalesce(described, top) IS NOT NULL OR rank <= skip + 50 OR (SELECT count(*) FROM pages) <= 20000
    ORDER BY rank
    LIMIT coalesce(described, top, 2000)
),
shown AS MATERIALIZED (SELECT * FROM best_pages(query, 'leading_documents')),
boxed AS (
    SELECT doc_id, list({'x0': x0, 'y0': y0, 'x1': x1, 'y1': y1} ORDER BY token_no, x0, y0) AS boxes
    FROM hit_boxes('shown')
    GROUP BY doc_id
)
SELECT
    r.rank, r.doc_id, d.name, r.score, r.misread, s.page_no, s.snippet, s.matched,
    CASE WHEN s.page_no IS NOT NULL THEN coalesce(b.boxes, []) END AS boxes
FROM ranked AS r
JOIN document_registry AS d USING (doc_id)
LEFT JOIN shown AS s USING (doc_id)
LEFT JOIN boxed AS b USING (doc_id)
ORDER BY r.rank;

--- Every word of one document that is a hit for a query, whether or not the document has all of the query.
--- text: The word as printed.
CREATE OR REPLACE MACRO document_hits(query, document) AS TABLE
WITH this_document AS (
    SELECT m.doc_id, m.variants FROM matching_documents(query, any_word := true) AS m WHERE m.doc_id = document
),
marked_pages AS MATERIALIZED (
    SELECT h.doc_id, h.page_no, h.text, marked_words(h.pieces, 0) AS marked
    FROM hit_pages(query, 'this_document') AS h
)
SELECT page_no, token_no, m.words[token_no] AS text, b.x0, b.y0, b.x1, b.y1
FROM (
    SELECT page_no, regexp_extract_all(text, '\S+') AS words, unnest(marked_numbers(marked))::INTEGER AS token_no FROM marked_pages
) AS m
LEFT JOIN hit_boxes('marked_pages') AS b USING (page_no, token_no)
ORDER BY page_no, token_no, b.x0, b.y0;
