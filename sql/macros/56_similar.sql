--- The documents most like one document, best first. Second scans of it are marked, and nothing is merged.
--- similarity: 0 to 1: the share of the document's tf-idf weight that the other has too, less for a longer one.
--- overlap: 0 to 1: the share of pairs of neighbouring terms that the openings of the two have in common (Dice).
--- second_scan: Whether the overlap is so high that both are probably the same original.
CREATE OR REPLACE MACRO similar_documents(doc_id, top := 10) AS TABLE
WITH given AS (SELECT doc_id::INTEGER AS id),
own_terms AS (
    SELECT w.term, 1 + ln(count(*)) AS frequency
    FROM (SELECT unnest(tokenize(p.text)) AS term FROM pages AS p JOIN given AS g ON g.id = p.doc_id) AS w
    -- Short words say little, and have the longest postings.
    WHERE strlen(w.term) > 3
    GROUP BY w.term
    ORDER BY frequency * least(strlen(w.term), 8) DESC, w.term
    LIMIT 300
),
shared AS MATERIALIZED (
    SELECT p.doc_id AS other, p.term_id, p.occurrences, o.frequency
    FROM postings AS p
    JOIN (SELECT t.term_id, own.frequency FROM terms AS t JOIN own_terms AS own USING (term)) AS o USING (term_id)
),
weights AS MATERIALIZED (
    SELECT s.term_id, any_value(s.frequency) AS frequency, ln(((SELECT count(*) FROM text_revisions) + 1) / count(*)) AS idf
    FROM shared AS s
    GROUP BY s.term_id
),
nearest AS MATERIALIZED (
    SELECT s.other, round(
        s.weight / (SELECT sum(w.idf * w.frequency) FROM weights AS w)
        * sqrt(least(1, (SELECT r.length FROM text_revisions AS r JOIN given AS g ON g.id = r.doc_id) / t.length)), 9
    ) AS similarity
    FROM (
        SELECT x.other, sum(w.idf * CASE WHEN x.occurrences = 1 THEN 1 ELSE least(w.frequency, 1 + ln(x.occurrences)) END) AS weight
        FROM shared AS x
        JOIN weights AS w USING (term_id)
        GROUP BY x.other
    ) AS s
    JOIN text_revisions AS t ON t.doc_id = s.other
    WHERE s.other <> (SELECT id FROM given)
    ORDER BY similarity DESC, s.other
    LIMIT top
),
openings AS MATERIALIZED (
    SELECT o.other, list_distinct(list_transform(o.words[2:], lambda word, place: hash(o.words[place], word))) AS pairs
    FROM (
        SELECT j.other, tokenize(j.opening) AS words
        FROM (
            SELECT p.doc_id AS other, left(string_agg(p.text, chr(10) ORDER BY p.page_no), 10000) AS opening
            FROM pages AS p
            WHERE p.doc_id IN (SELECT n.other FROM nearest AS n UNION ALL SELECT id FROM given)
            GROUP BY p.doc_id
        ) AS j
    ) AS o
)
SELECT
    n.other AS doc_id,
    d.name,
    n.similarity,
    2 * len(list_intersect(a.pairs, b.pairs)) / greatest(len(a.pairs) + len(b.pairs), 1) AS overlap,
    overlap >= 0.5 AS second_scan
FROM nearest AS n
JOIN document_registry AS d ON d.doc_id = n.other
JOIN openings AS a ON a.other = n.other
JOIN openings AS b ON b.other = (SELECT id FROM given)
ORDER BY n.similarity DESC, n.other;
