--- A term with the letters that OCR confuses made the same, so that look-alikes have the same shape.
CREATE OR REPLACE MACRO term_shape(term) AS translate(
    replace(replace(replace(replace(replace(replace(strip_accents(term),
        'rn', 'm'), 'vv', 'w'), 'li', 'h'), 'll', 'u'), 'ii', 'u'), 'cl', 'd'),
    'co0a' || 'i1tfj' || 'u' || 'b' || 'y' || '5',
    'eeee' || 'lllll' || 'n' || 'h' || 'v' || 's'
);

--- How well a term could be a misreading of a word, by spelling alone: 1 less four times the share of letters that
--- differ, where a look-alike counts half.
CREATE OR REPLACE MACRO resemblance(word, term) AS 1 - 2.0 * (
    greatest(levenshtein(strip_accents(word), strip_accents(term)), 0.5) + levenshtein(term_shape(word), term_shape(term))
) / length(word);

--- The terms by which the index may hold each word of a query.
--- word: The query's term.
--- form: What stands on the page: the word itself, a misreading, or two fragments with a space between.
--- weight: 1 for the word itself and for completions of a prefix; less for a misreading.
--- fragment: 1 or 2 where the term is the first or second half of the form; otherwise 0.
CREATE OR REPLACE MACRO word_forms(words_table) AS TABLE
WITH asked AS MATERIALIZED (
    SELECT
        w.word,
        w.tolerant,
        is_unspaced(w.word) AND length(rtrim(w.word, '*')) = 1 AS anywhere,
        w.word LIKE '%*' AS is_prefix,
        w.tolerant AND regexp_matches(w.word, '^[^0-9*]{4,}$') AS by_spelling,
        -- Of three parts of a word, two edits leave one whole. Short words are allowed one edit, and have two parts.
        CASE WHEN length(w.word) < 6 THEN length(w.word) // 2 ELSE length(w.word) // 3 END AS third
    FROM query_table(words_table) AS w
),
probes AS (
    SELECT
        a.word,
        a.by_spelling,
        CASE WHEN a.by_spelling THEN strlen(a.word) - 2 ELSE 0 END AS shortest,
        CASE WHEN a.by_spelling THEN strlen(a.word) + 2 ELSE 1000000 END AS longest,
        CASE WHEN a.by_spelling THEN left(a.word, a.third) ELSE rtrim(a.word, '*') END AS head,
        CASE WHEN a.by_spelling AND length(a.word) >= 6 THEN a.word[a.third + 1:-a.third - 1] ELSE ' ' END AS middle,
        CASE WHEN a.by_spelling THEN right(a.word, a.third) WHEN a.anywhere THEN a.word[1] ELSE ' ' END AS tail
    FROM asked AS a
    WHERE a.by_spelling OR a.is_prefix OR a.anywhere
),
near AS MATERIALIZED (
    SELECT p.word, p.by_spelling, t.term, t.term_id
    FROM terms AS t
    JOIN probes AS p ON CASE
        WHEN strlen(t.term) BETWEEN p.shortest AND p.longest
            AND (starts_with(t.term, p.head) OR suffix(t.term, p.tail) OR contains(t.term, p.middle))
        THEN NOT p.by_spelling OR (t.term <> p.word AND levenshtein(t.term, p.word) <= p.shortest // 3 + 1)
    END
),
-- A term that `ocrdb errors` has judged counts as far as it may be an error, and one of a word other than the likely one.
guessed AS (
    SELECT
        n.word,
        n.term,
        n.term_id,
        CASE WHEN NOT n.by_spelling THEN 1 ELSE resemblance(n.word, n.term) * CASE
            WHEN n.term_id > (SELECT coalesce(max(last_term_id), 0) FROM error_analysis) THEN 0.9
            ELSE 0.9 - 0.5 * coalesce(greatest(1 - e.probability, e.certainty), 1)
        END END AS weight
    FROM near AS n
    LEFT JOIN error_terms AS e ON e.term = n.term
    WHERE NOT n.by_spelling
        OR n.term NOT IN (SELECT l.word FROM listed_words AS l UNION ALL SELECT d.term FROM dictionary_terms AS d)
),
named AS (
    SELECT a.word, a.word AS form, a.word AS term, 1.0 AS weight, 0 AS fragment
    FROM asked AS a
    UNION ALL
    SELECT a.word, e.term, e.term, least(e.probability * e.certainty, 0.9), 0
    FROM (
        SELECT x.term, x.probability, x.certainty, unnest(string_split(x.likely_word, ' ')) AS meant
        FROM error_terms AS x
        WHERE x.kind <> 'split' AND x.probability * x.certainty >= 0.2
    ) AS e
    JOIN asked AS a ON a.word = e.meant AND a.tolerant
    UNION ALL
    SELECT s.word, s.halves[1] || ' ' || s.halves[2], unnest(s.halves), 0.8, unnest([1, 2])
    FROM (
        SELECT a.word, unnest(list_transform(range(2, length(a.word) - 1), lambda cut: [a.word[:cut], a.word[cut + 1:]])) AS halves
        FROM asked AS a
        WHERE a.by_spelling AND length(a.word) >= 5
    ) AS s
)
SELECT f.word, f.form, f.term_id, max(f.weight)::DOUBLE AS weight, f.fragment
FROM (
    SELECT n.word, n.form, t.term_id, n.weight, n.fragment
    FROM terms AS t
    JOIN named AS n ON n.term = t.term
    QUALIFY n.fragment = 0 OR count(*) OVER (PARTITION BY n.word, n.form) = 2
    UNION ALL
    SELECT g.word, g.term, g.term_id, g.weight, 0 FROM guessed AS g WHERE g.weight >= 0.17
) AS f
GROUP BY ALL;
