--- The pages of the documents in a table with matching_documents' doc_id and variants, cut at a query's hits.
--- text: The page's text.
--- pieces: The matchable text, cut so that every second piece is a hit. A page with no hit has one piece.
CREATE OR REPLACE MACRO hit_pages(query, documents_table) AS TABLE
WITH wanted AS (
    SELECT d.doc_id, len(d.variants) > 0 AS has_variants, full_pattern(q.shorthand, d.variants) AS pattern
    FROM query_table(documents_table) AS d, (
        SELECT string_agg(clause_shorthand(c.terms), '|' ORDER BY len(c.terms) DESC, c.terms) AS shorthand
        FROM query_clauses(query) AS c
        WHERE NOT c.excluded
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

--- A page's words, from the pieces of hit_pages. What a hit covers of each word stands between G and H, and B marks
--- the start of piece number best.
CREATE OR REPLACE MACRO marked_words(pieces, best) AS regexp_extract_all(
    array_to_string(list_transform(pieces, lambda piece, place: CASE
        WHEN place % 2 = 1 THEN piece
        WHEN place = best THEN regexp_replace(regexp_replace(piece, '\S+', 'G\0H', 'g'), 'G', 'BG')
        ELSE regexp_replace(piece, '\S+', 'G\0H', 'g')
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
--- marked: The page's marked_words.
CREATE OR REPLACE MACRO best_pages(query, documents_table) AS TABLE
WITH best AS (
    SELECT h.doc_id, unnest(arg_max(
        {'page_no': h.page_no, 'text': h.text, 'pieces': h.pieces},
        [list_unique(list_transform(h.pieces[2:-1:2], lambda hit: trim(hit, E' \n.,;:()'))), len(h.pieces), -h.page_no]
    ))
    FROM hit_pages(query, documents_table) AS h
    GROUP BY h.doc_id
),
split AS (
    SELECT
        doc_id, page_no, regexp_extract_all(text, '\S+') AS words,
        marked_words(pieces, 2 * list_position(sizes, list_aggregate(sizes, 'max'))) AS marked
    FROM (SELECT *, list_transform(pieces[2:-1:2], lambda hit: length(trim(hit, E' \n.,;:()'))) AS sizes FROM best)
),
centred AS (
    SELECT *, greatest(strpos(regexp_replace(marked[centre], '[GH]', '', 'g'), 'B'), 1) AS letter
    FROM (SELECT *, coalesce(list_position(list_transform(marked, lambda word: contains(word, 'B')), true), 1) AS centre FROM split)
),
sides AS (
    SELECT
        *,
        list_aggregate(words[greatest(centre - 20, 1):centre - 1] || [left(words[centre], letter - 1)], 'string_agg', ' ') AS before,
        list_aggregate([words[centre][letter:]] || words[centre + 1:centre + 30], 'string_agg', ' ') AS after
    FROM centred
)
SELECT
    doc_id,
    page_no,
    CASE WHEN length(before) > 60 THEN '…' || regexp_replace(right(before, 60), '^\S{0,15} ', '') ELSE before END
        || CASE WHEN length(after) > 100 THEN regexp_replace(left(after, 100), ' \S{0,15}$', '') || '…' ELSE after END AS snippet,
    list_sort(list_distinct(list_select(words, marked_numbers(marked)))) AS matched,
    marked
FROM sides;

--- The boxes of the hits on the pages of a table with doc_id, page_no and marked_words as marked. In a script without
--- spaces a word can fill a line, so there the box is that of the hit's characters.
CREATE OR REPLACE MACRO hit_boxes(pages_table) AS TABLE
WITH parts AS MATERIALIZED (
    SELECT doc_id, page_no, token_no, unnest(regexp_extract_all(marked[token_no], 'G([^H]*)H', 1)) AS part
    FROM (SELECT doc_id, page_no, marked, unnest(marked_numbers(marked))::INTEGER AS token_no FROM query_table(pages_table))
),
-- A join on doc_id alone, with few documents, skips the rest of page_words unread.
near_words AS MATERIALIZED (
    SELECT doc_id, page_no, token_no, x0, y0, x1, y1 FROM page_words JOIN (SELECT DISTINCT doc_id FROM parts) USING (doc_id)
),
narrowed AS (
    SELECT doc_id, page_no, token_no, unnest(list_transform(
        list_filter(range(1, length(w.text) + 1), lambda place: starts_with(lower(w.text[place:]), h.part)),
        lambda place: {'first': w.char_boxes[place], 'last': w.char_boxes[place + length(h.part) - 1]}
    ), recursive := true)
    FROM page_words AS w
    JOIN (SELECT * FROM parts WHERE regexp_matches(part, '[' || unspaced_scripts() || ']')) AS h USING (doc_id, page_no, token_no)
)
SELECT DISTINCT
    doc_id, page_no, token_no,
    coalesce(least(n.first[1], n.last[1]), w.x0) AS x0,
    coalesce(least(n.first[2], n.last[2]), w.y0) AS y0,
    coalesce(greatest(n.first[3], n.last[3]), w.x1) AS x1,
    coalesce(greatest(n.first[4], n.last[4]), w.y1) AS y1
FROM near_words AS w
JOIN parts USING (doc_id, page_no, token_no)
LEFT JOIN narrowed AS n USING (doc_id, page_no, token_no)
WHERE w.x0 IS NOT NULL;
