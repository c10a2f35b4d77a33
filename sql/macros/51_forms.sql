--- A term with the letters that OCR confuses made the same, so that look-alikes have the same shape.
CREATE OR REPLACE MACRO term_shape(term) AS translate(
    replace(replace(replace(replace(replace(replace(term, 'rn', 'm'), 'vv', 'w'), 'li', 'h'), 'll', 'u'), 'ii', 'u'), 'cl', 'd'),
    'co0ai1tfjuby5',
    'eeeelllllnhvs'
);

--- The terms by which the index may hold the words of a table with the columns word and tolerant (of misreadings).
--- word: The query's term.
--- form: What stands on the page: the word itself, a misreading, or two fragments with a space between.
--- fragment: Whether the term is only the longer part of the form.
--- weight: 1 for the word itself and for completions of a prefix; less for a known misreading; 0 for a guess.
--- odds: For a guess from spelling, the log-odds that it is right, before frequencies are taken into account.
CREATE OR REPLACE MACRO word_forms(words_table) AS TABLE
WITH asked AS MATERIALIZED (
    SELECT
        w.word,
        w.tolerant,
        is_unspaced(w.word) AND length(rtrim(w.word, '*')) = 1 AS anywhere,
        w.tolerant AND regexp_matches(w.word, '^[^0-9*]{4,}$') AS by_spelling,
        -- Of three parts of a word, two edits leave one whole. A short word has two parts.
        CASE WHEN length(w.word) < 6 THEN length(w.word) // 2 ELSE length(w.word) // 3 END AS third
    FROM query_table(words_table) AS w
),
probes AS (
    SELECT
        word,
        by_spelling,
        CASE WHEN strlen(word) < 8 THEN 2 ELSE 3 END AS most_edits,
        CASE WHEN by_spelling THEN strlen(word) - 2 ELSE 0 END AS shortest,
        CASE WHEN by_spelling THEN strlen(word) + 4 ELSE 1000000 END AS longest,
        CASE WHEN by_spelling THEN left(word, third) ELSE rtrim(word, '*') END AS head,
        head || chr(1114111) AS past_head, -- a range is tested faster than starts_with
        CASE WHEN by_spelling AND length(word) >= 6 THEN word[third + 1:-third - 1] END AS middle,
        CASE WHEN by_spelling THEN right(word, third) WHEN anywhere THEN word[1] END AS tail
    FROM asked
    WHERE by_spelling OR anywhere OR word LIKE '%*'
),
close_terms AS (
    SELECT p.word, p.by_spelling, t.term AS form, t.term_id
    FROM terms AS t
    JOIN probes AS p ON p.most_edits >= CASE
        WHEN (t.term BETWEEN p.head AND p.past_head OR suffix(t.term, p.tail) OR contains(t.term, p.middle))
            AND strlen(t.term) BETWEEN p.shortest AND p.longest
        THEN CASE
            WHEN NOT p.by_spelling OR contains(t.term, p.word) THEN 0
            WHEN strlen(t.term) <= p.longest - 2 THEN levenshtein(t.term, p.word)
        END
    END
),
-- Passing through one list tells the planner that these are few, so it builds no hash table of a word list.
near AS MATERIALIZED (SELECT unnest(list(c), recursive := true) FROM close_terms AS c),
-- Edits are counted in the letters and again in the shapes, so that a look-alike costs half.
unlisted AS MATERIALIZED (
    SELECT word, form, term_id, CASE
        WHEN regexp_full_match(replace(form, word, '_'), '(?:of|the|and|to|for|was|with|his|by)_|_(?:of|the|and|to|was|with|his)')
        THEN 1
        ELSE levenshtein(plain_word, plain_form) + levenshtein(term_shape(plain_word), term_shape(plain_form))
    END AS edits
    FROM (SELECT *, strip_accents(word) AS plain_word, strip_accents(form) AS plain_form FROM near WHERE by_spelling AND form <> word) AS n
    ANTI JOIN listed_words AS l ON l.word = n.form
    ANTI JOIN dictionary_terms AS d ON d.term = n.form
),
-- The coefficients are those of a logistic regression, rounded; docs/search.md says how to read them.
guessed AS (
    SELECT u.word, u.form, u.term_id, 4 * ln(length(u.word)) - 0.9 * u.edits + CASE
        WHEN u.term_id > (SELECT coalesce(max(last_term_id), 0) FROM error_analysis) THEN -9.95
        WHEN e.term IS NULL THEN -11.2
        ELSE -11.2 + e.probability * (3.3 + coalesce(e.certainty * CASE WHEN e.likely_word = u.word THEN 2.9 ELSE -2.6 END, 0))
    END AS odds
    FROM unlisted AS u
    LEFT JOIN error_terms AS e ON e.term = u.form
    WHERE u.edits <= least(greatest(length(u.word) - 3, 2), 6)
),
named AS (
    SELECT word, word AS form, word AS term, false AS fragment, 1.0 AS weight FROM asked
    UNION ALL
    -- An engine that was not told the language drops accents.
    SELECT word, strip_accents(word), strip_accents(word), false, 0.8 FROM asked WHERE tolerant
    UNION ALL
    SELECT a.word, e.term, e.term, false, 0.9 * e.probability * e.certainty
    FROM error_terms AS e
    JOIN asked AS a ON a.word = e.likely_word
    WHERE a.tolerant AND e.kind = 'misspelling' AND e.probability * e.certainty >= 0.2
    UNION ALL
    SELECT a.word, e.term, e.term, false, 0.9 * e.sureness
    FROM (
        SELECT x.term, probability * certainty AS sureness, unnest(string_split(likely_word, ' ')) AS meant
        FROM error_terms AS x
        WHERE kind = 'run-together' AND probability * certainty >= 0.2
    ) AS e
    JOIN asked AS a ON a.word = e.meant AND a.tolerant
    UNION ALL
    SELECT word, word[:cut] || ' ' || word[cut + 1:], CASE WHEN 2 * cut > length(word) THEN word[:cut] ELSE word[cut + 1:] END, true, 0.7
    FROM (SELECT word, unnest(range(2, length(word) - 1)) AS cut FROM asked WHERE by_spelling AND length(word) >= 5)
)
SELECT word, form, term_id, fragment, max(weight)::DOUBLE AS weight, max(odds) AS odds
FROM (
    SELECT n.word, n.form, t.term_id, n.fragment, n.weight, NULL AS odds
    FROM terms AS t
    JOIN named AS n ON n.term = t.term
    UNION ALL
    SELECT word, form, term_id, false, 0, odds FROM guessed
    UNION ALL
    SELECT word, form, term_id, false, CASE WHEN by_spelling THEN 0.8 ELSE 1 END, NULL
    FROM near
    WHERE NOT by_spelling OR strip_accents(form) = word
)
GROUP BY ALL;
