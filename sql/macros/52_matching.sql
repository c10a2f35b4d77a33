--- Every document that matches a query, unordered and without snippets: for counts, facets and joins.
--- Misreadings count unless misreadings := false. Every word must occur unless any_word := true.
--- score: BM25, with k1 = 1.2 and b = 0.75. Documents that need a misreading are scaled to fall below the rest.
--- misread: Whether the document matches only thanks to a misreading.
--- variants: The misreadings that it has, in no order: each one's word of the query, and its form on the page.
CREATE OR REPLACE MACRO matching_documents(query, misreadings := true, any_word := false) AS TABLE
WITH clauses AS MATERIALIZED (FROM query_clauses(query)),
-- Each word has a bit, so that one number says which words a document has.
query_words AS MATERIALIZED (
    SELECT
        c.word,
        NOT bool_and(c.excluded) AS wanted,
        bool_or(misreadings AND NOT c.excluded) AND NOT is_unspaced(c.word) AS tolerant,
        CASE
            WHEN count(*) OVER () > 126 THEN error('A query may have at most 126 different terms.')
            ELSE 1::HUGEINT << (row_number() OVER (ORDER BY c.word) - 1)::HUGEINT
        END AS bit
    FROM (SELECT unnest(terms) AS word, excluded FROM clauses) AS c
    GROUP BY c.word
),
masks AS MATERIALIZED (
    SELECT c.terms, c.excluded, len(c.terms) > 1 AS is_phrase, bit_or(w.bit) AS mask
    FROM (SELECT *, unnest(terms) AS word FROM clauses) AS c
    JOIN query_words AS w USING (word)
    GROUP BY ALL
),
rules AS MATERIALIZED (
    SELECT
        coalesce(bit_or(mask) FILTER (NOT excluded), 0) AS wanted,
        coalesce(bit_or(mask) FILTER (NOT excluded AND NOT is_phrase), 0) AS singles,
        coalesce(bit_or(mask) FILTER (excluded AND NOT is_phrase), 0) AS banned,
        count(*) FILTER (is_phrase AND NOT excluded) AS phrases
    FROM masks
),
-- Passing through one list tells the planner that the forms are few, so it looks them up in the postings.
forms AS (SELECT unnest(list(f), recursive := true) FROM word_forms('query_words') AS f),
found AS MATERIALIZED (
    SELECT p.doc_id, f.word, f.form, f.fragment, f.weight, f.odds, p.occurrences
    FROM postings AS p
    JOIN forms AS f USING (term_id)
),
spelt_right AS MATERIALIZED (SELECT word, count(*) AS documents FROM found WHERE weight = 1 GROUP BY word),
-- A misreading is rarer than its word, and where the word itself is absent, one of its neighbours probably stands for it.
-- The smaller the vocabulary, the fewer neighbours there are by chance.
weighed AS (
    SELECT doc_id, word, form, occurrences, greatest(weight, 0.9 / (1 + exp(-(
        odds + CASE WHEN w.documents IS NULL THEN 3.5 ELSE 0 END + 0.7 * ln(
            least((coalesce(w.documents, 0) + 1) / count(*) OVER (PARTITION BY word, form), 300)
            * 60000 / (SELECT greatest(count(*), 1000) FROM terms)
        )
    )))) AS weight
    FROM found
    LEFT JOIN spelt_right AS w USING (word)
    WHERE NOT fragment AND weight < 1
),
-- Whether the other part stands beside a fragment is seen in the text. One that is far commoner than the word is a word
-- of its own, as in "men in" for Menin.
halves AS (
    SELECT doc_id, word, form, weight
    FROM found
    LEFT JOIN spelt_right AS w USING (word)
    WHERE fragment
    QUALIFY count(*) OVER (PARTITION BY word, form) <= least(5 * coalesce(w.documents, 0) + 10, 1000)
),
misread AS MATERIALIZED (
    SELECT doc_id, word, form, weight * occurrences AS occurrences FROM weighed WHERE weight >= 0.05
    UNION ALL
    SELECT h.doc_id, h.word, h.form, h.weight
    FROM pages AS p
    JOIN halves AS h USING (doc_id)
    WHERE CASE
        WHEN contains(replace(replace(replace(lower(p.text), chr(10), ' '), '-', ' '), '  ', ' '), h.form)
        THEN regexp_matches(lower(p.text), '(?:^|[^a-z])' || replace(h.form, ' ', '[-\s]{1,2}') || '(?:$|[^a-z])')
    END
    UNION ALL
    SELECT a.doc_id, w.word, a.read_as, least(coalesce(a.confidence, 0.3), 0.9)
    FROM alternative_terms AS a
    JOIN query_words AS w ON w.word = a.term AND w.tolerant
),
counts AS MATERIALIZED (
    SELECT doc_id, word, sum(exact)::DOUBLE AS exact, sum(loose) AS loose
    FROM (
        SELECT doc_id, word, occurrences AS exact, 0 AS loose FROM found WHERE weight = 1
        UNION ALL
        SELECT doc_id, word, 0, occurrences FROM misread
    )
    GROUP BY ALL
),
archive AS MATERIALIZED (SELECT count(*) AS documents, avg(length) AS mean_length FROM text_revisions),
rarities AS (
    SELECT w.word, w.bit, ln((a.documents + 1) / (d.documents + 0.5)) * w.wanted::INTEGER AS idf
    FROM (SELECT word, count(*) FILTER (exact > 0) AS documents FROM counts GROUP BY word) AS d
    JOIN query_words AS w USING (word), archive AS a
),
candidates AS MATERIALIZED (
    SELECT s.*, v.variants
    FROM (
        SELECT doc_id, sum(idf * 2.2 * frequency / (frequency + damping)) AS score, bit_or(bit) AS has, bit_or(exact_bit) AS has_exactly
        FROM (
            SELECT
                c.doc_id, w.idf, w.bit,
                CASE WHEN c.exact > 0 THEN w.bit ELSE 0 END AS exact_bit,
                CASE WHEN c.exact > 0 THEN c.exact ELSE c.loose END AS frequency,
                1.2 * (0.25 + 0.75 * t.length / a.mean_length) AS damping
            FROM counts AS c
            JOIN text_revisions AS t USING (doc_id)
            JOIN rarities AS w USING (word), archive AS a
        )
        GROUP BY doc_id
    ) AS s
    LEFT JOIN (
        SELECT doc_id, list({'word': word, 'form': form}) AS variants FROM misread GROUP BY doc_id
    ) AS v USING (doc_id), rules AS r
    WHERE s.has_exactly & r.banned = 0 AND (any_word OR s.has & r.wanted = r.wanted)
),
-- A phrase is tried as typed, and failing that with a document's variants. The tests go from cheap to dear.
phrase_pages AS (
    SELECT c.doc_id, c.clause_no, c.excluded, CASE
        WHEN CASE
            WHEN contains(p.text, c.spaced) THEN true
            WHEN NOT regexp_matches(
                p.text, rough_pattern(list_filter(query_parts(query), lambda part: NOT regexp_full_match(part, '[0-9A-Za-z]+')))
            ) THEN false
            WHEN contains(lower(p.text), c.spaced) THEN true
            WHEN contains(replace(replace(replace(lower(p.text), chr(10), ' '), '. ', ' '), ', ', ' '), c.spaced) THEN true
            ELSE regexp_matches(matchable_text(p.text), full_pattern(c.shorthand, NULL))
        END THEN 'typed'
        WHEN c.variants IS NULL OR c.excluded THEN NULL
        WHEN regexp_matches(matchable_text(p.text), full_pattern(c.shorthand, c.variants)) THEN 'misread'
    END AS present
    FROM pages AS p
    JOIN (
        SELECT d.doc_id, d.variants, m.*
        FROM candidates AS d
        JOIN (
            SELECT
                excluded, mask, clause_shorthand(terms) AS shorthand, row_number() OVER () AS clause_no,
                concat(' ', list_aggregate(terms, 'string_agg', ' '), ' ') AS spaced
            FROM masks
            WHERE is_phrase
        ) AS m ON d.has & m.mask = m.mask
    ) AS c USING (doc_id)
),
phrases AS (
    SELECT doc_id, bool_or(excluded AND present) AS banned, count_if(present) AS found, count_if(exactly) AS found_exactly
    FROM (
        SELECT doc_id, excluded, count(present) > 0 AS present, bool_or(present = 'typed') AS exactly
        FROM phrase_pages
        GROUP BY doc_id, excluded, clause_no
    )
    GROUP BY doc_id
),
matches AS (
    SELECT c.doc_id, c.score, c.variants, CASE
        WHEN any_word THEN c.has_exactly & r.singles = 0 AND coalesce(p.found_exactly, 0) = 0
        ELSE c.has_exactly & r.singles <> r.singles OR coalesce(p.found_exactly, 0) < r.phrases
    END AS misread
    FROM candidates AS c
    LEFT JOIN phrases AS p USING (doc_id), rules AS r
    WHERE p.banned IS NOT true AND r.wanted <> 0
        AND CASE WHEN any_word THEN c.has & r.singles <> 0 OR p.found > 0 ELSE coalesce(p.found, 0) = r.phrases END
)
SELECT
    m.doc_id,
    -- Rounded, since the order in which threads add must not break ties.
    round(m.score * CASE WHEN m.misread THEN s.scale ELSE 1 END, 9) AS score,
    m.misread,
    coalesce(m.variants, []) AS variants
FROM matches AS m, (
    SELECT least(1, 0.9 * min(score) FILTER (NOT misread) / max(score) FILTER (misread)) AS scale FROM matches
) AS s;
