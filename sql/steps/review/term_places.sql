-- The words on these pages that give these terms. A term that only two neighbours give together (a word broken
-- at a line end, or two characters of a script without spaces) belongs to both.
WITH words AS MATERIALIZED (
    SELECT page_no, generate_subscripts(words, 1) AS token_no, unnest(words) AS word, unnest(words[2:]) AS next_word
    FROM (
        SELECT page_no, regexp_extract_all(text[:$characters], '\S+\s*') AS words
        FROM pages WHERE doc_id = $doc_id AND page_no BETWEEN $first AND $last
    )
),
found AS MATERIALIZED (
    SELECT *
    FROM (
        SELECT page_no, token_no, is_pair, unnest(tokenize(piece)) AS term
        FROM (
            SELECT page_no, token_no, false AS is_pair, word AS piece FROM words
            UNION ALL
            SELECT page_no, token_no, true, word || next_word FROM words WHERE regexp_matches(word, '[^[:alnum:].,\s]\s')
        )
    )
    WHERE term IN $terms
),
alone AS (SELECT page_no, token_no, term FROM found WHERE NOT is_pair)
FROM alone
UNION
SELECT page_no, token_no + unnest([0, 1]), term
FROM (
    SELECT page_no, token_no, term FROM found WHERE is_pair
    EXCEPT FROM alone
    EXCEPT SELECT page_no, token_no - 1, term FROM alone
);
