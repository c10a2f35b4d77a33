--- The pages of the documents in a table with matching_documents' doc_id and variants, cut at a query's hits.
--- text: The page's text.
--- pieces: The matchable text, cut so that every second piece is a hit. A page with no hit has one piece.
CREATE OR REPLACE MACRO hit_pages(query, documents_table) AS TABLE
WITH wanted AS (
    SELECT d.doc_id, len(d.variants) > 0 AS has_variants, array_to_string(
        list_transform(q.clauses, lambda clause: clause_pattern(clause, d.variants)), '|'
    ) AS pattern
    FROM query_table(documents_table) AS d, (
        SELECT list(c.terms ORDER BY len(c.terms) DESC, c.terms) AS clauses FROM query_clauses(query) AS c WHERE NOT c.excluded
    ) AS q
)
-- The text is in lower case by now, so a capital can mark the hits.
SELECT p.doc_id, p.page_no, p.text, CASE
    WHEN w.has_variants OR regexp_matches(p.text, rough_pattern(query_parts(query)))
    THEN string_split(regexp_replace(matchable_text(p.text), w.pattern, 'H\0H', 'g'), 'H')
    ELSE ['']
END AS pieces
FROM pages AS p
JOIN wanted AS w USING (doc_id);

--- A page's words, from the pieces of hit_pages, with H in each word of a hit and B where piece number best starts.
CREATE OR REPLACE MACRO marked_words(pieces, best) AS regexp_extract_all(
    array_to_string(list_transform(pieces, lambda piece, place: CASE
        WHEN place % 2 = 1 THEN piece
        WHEN place = best THEN regexp_replace(regexp_replace(piece, '\S+', '\0H', 'g'), '\S', 'B\0')
        ELSE regexp_replace(piece, '\S+', '\0H', 'g')
    END), ''),
    '\S+'
);

--- The numbers of the words that marked_words has marked.
CREATE OR REPLACE MACRO marked_numbers(marked) AS
    list_filter(list_transform(marked, lambda word, place: CASE WHEN contains(word, 'H') THEN place END), lambda place: place > 0);

--- The best page of each document in a table with matching_documents' doc_id and variants: the one with the most
--- different hits.
--- snippet: The text around the page's longest hit.
--- matched: The words of the hits, as printed.
--- token_nos: The numbers of those words on the page.
CREATE OR REPLACE MACRO best_pages(query, documents_table) AS TABLE
WITH best AS (
    SELECT h.doc_id, unnest(arg_max(
        {'page_no': h.page_no, 'text': h.text, 'pieces': h.pieces},
        [len(list_distinct(list_transform(h.pieces[2:-1:2], lambda hit: trim(hit, E' \n.,;:()')))), len(h.pieces), -h.page_no]
    ))
    FROM hit_pages(query, documents_table) AS h
    GROUP BY h.doc_id
),
split AS (
    SELECT doc_id, page_no, regexp_extract_all(text, '\S+') AS words, marked_words(pieces, 2 * list_position(sizes, list_max(sizes))) AS marked
    FROM (SELECT *, list_transform(pieces[2:-1:2], lambda hit: length(hit)) AS sizes FROM best)
),
placed AS (
    SELECT *, marked_numbers(marked) AS token_nos, 
        coalesce(list_position(list_transform(marked, lambda word: contains(word, 'B')), true), 1) AS centre
    FROM split
),
sides AS (
    SELECT
        doc_id, page_no, token_nos,
        list_sort(list_distinct(list_select(words, token_nos))) AS matched,
        array_to_string(words[greatest(centre - 20, 1):centre - 1] || [left(words[centre], greatest(strpos(marked[centre], 'B') - 1, 0))], ' ') AS before,
        array_to_string([words[centre][strpos(marked[centre], 'B'):]] || words[centre + 1:centre + 30], ' ') AS after
    FROM placed
)
SELECT
    doc_id,
    page_no,
    CASE WHEN length(before) > 60 THEN '…' || regexp_replace(right(before, 60), '^\S{0,15} ', '') ELSE before END
        || CASE WHEN length(after) > 100 THEN regexp_replace(left(after, 100), ' \S{0,15}$', '') || '…' ELSE after END AS snippet,
    matched,
    token_nos
FROM sides;

--- The documents that match a query, best first. top and skip choose a stretch of the ranking, and among is a list of
--- doc_ids to keep to. Only the first `described` rows get a page, snippet and boxes, which cost most of the time.
--- rank: The place in the ranking, from 1.
--- score: BM25. Documents that need a misreading are scaled to fall below the rest.
--- misread: Whether the document matches only thanks to a misreading.
--- page_no: The page with the most different hits.
--- snippet: The text around that page's longest hit.
--- matched: The words of the hits on that page, as printed.
--- boxes: Each such word's x0, y0, x1 and y1. Empty for plain text.
CREATE OR REPLACE MACRO search(
    query, top := NULL, skip := 0, among := NULL, described := 200, misreadings := true, any_word := false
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
leading_documents AS (SELECT doc_id, variants FROM ranked ORDER BY rank LIMIT coalesce(top, described)),
shown AS MATERIALIZED (SELECT * FROM best_pages(query, 'leading_documents')),
boxed AS (
    SELECT w.doc_id, list({'x0': w.x0, 'y0': w.y0, 'x1': w.x1, 'y1': w.y1} ORDER BY w.token_no) AS boxes
    FROM page_words AS w
    JOIN (SELECT doc_id, page_no, unnest(token_nos) AS token_no FROM shown) AS h USING (doc_id, page_no, token_no)
    WHERE w.x0 IS NOT NULL
    GROUP BY w.doc_id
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
)
SELECT t.page_no, t.token_no, t.text, t.x0, t.y0, t.x1, t.y1
FROM tokens AS t
JOIN (
    SELECT h.page_no, unnest(marked_numbers(marked_words(h.pieces, 0))) AS token_no FROM hit_pages(query, 'this_document') AS h
) AS h USING (page_no, token_no)
WHERE t.doc_id = document
ORDER BY t.page_no, t.token_no;
