--- A name's letters in lower case, without accents, and with those that OCR confuses made alike.
CREATE OR REPLACE MACRO name_skeleton(part) AS
CASE
    WHEN regexp_matches(part, '[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]') THEN regexp_replace(part, '[^\pL]', '', 'g')
    ELSE list_transform(
        [regexp_replace(translate(strip_accents(lower(part)), '015øłđı', 'olsoldi'), '[^\pL]', '', 'g')],
        -- The first letter is left alone, so that initials stay apart.
        lambda letters: letters[1] || translate(replace(replace(letters[2:], 'rn', 'm'), 'vv', 'w'), 'lc', 'ie')
    )[1]
END;

--- Each spelling of an author's name, and the person it stands for. Variants and misreadings share a person.
--- name: The name as printed or given.
--- person: The best spelling of the person's name: confirmed, then fullest, then most frequent.
--- documents: The number of documents with this spelling.
CREATE OR REPLACE VIEW author_variants AS
WITH spellings AS MATERIALIZED (
    SELECT
        a.name,
        count(DISTINCT a.doc_id) AS documents,
        bool_or(a.confirmed) AS confirmed,
        bool_or(a.confirmed OR coalesce(t.from_text_layer, false)) AS exact,
        coalesce(min(a.family), a.name) AS family,
        coalesce(min(a.given), '') AS given,
        regexp_matches(a.name, '[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]') AS unspaced
    FROM authors AS a
    LEFT JOIN author_taggings AS t USING (doc_id)
    GROUP BY a.name
),
keyed AS MATERIALIZED (
    SELECT
        *,
        name_skeleton(last_word) AS last_key,
        coalesce(name_skeleton(first_word), '') AS first_key,
        coalesce(name_skeleton(middle_word), '')[1] AS middle_key
    FROM (
        SELECT
            *,
            CASE WHEN unspaced THEN family || given ELSE regexp_extract(family, '\S*$') END AS last_word,
            CASE WHEN NOT unspaced THEN regexp_extract(given, '^[^\s.]*') END AS first_word,
            CASE WHEN NOT unspaced THEN regexp_extract(given, '^[^\s.]*[\s.]+(\pL)', 1) END AS middle_word
        FROM spellings
    )
),
forms AS MATERIALIZED (
    SELECT last_key, first_key, sum(documents) + bool_or(exact)::INTEGER / 2 AS support, bool_or(exact) AS exact
    FROM keyed
    WHERE length(first_key) > 1
    GROUP BY ALL
),
-- Two forms one letter apart have one whole word in common, and the start or the end of the other.
blocks AS MATERIALIZED (
    SELECT *, unnest([
        CASE WHEN length(last_key) >= 6 THEN hash(1, first_key, last_key[:3]) END,
        CASE WHEN length(last_key) >= 6 THEN hash(2, first_key, last_key[-3:]) END,
        -- The last letter of a given name tells Maria from Mario.
        CASE WHEN length(first_key) >= 5 THEN hash(3, last_key, first_key[1], first_key[-1], length(first_key)) END
    ]) AS block
    FROM forms
),
misreadings AS (
    SELECT
        rare.last_key, rare.first_key,
        max((usual.support, usual.last_key, usual.first_key)) AS meant
    FROM blocks AS rare
    JOIN blocks AS usual USING (block)
    WHERE NOT rare.exact AND rare.support < usual.support AND rare.support <= greatest(1, usual.support / 4)
        AND levenshtein(rare.last_key || ' ' || rare.first_key, usual.last_key || ' ' || usual.first_key) = 1
    GROUP BY ALL
),
corrected AS (
    SELECT k.* REPLACE (coalesce(m.meant[2], k.last_key) AS last_key, coalesce(m.meant[3], k.first_key) AS first_key)
    FROM keyed AS k
    LEFT JOIN misreadings AS m USING (last_key, first_key)
),
-- An initial, or a missing middle name, is filled in only where there is one way to do it.
spelt_out AS (
    SELECT * REPLACE (
        CASE WHEN length(first_key) = 1 AND min(whole) OVER initial = max(whole) OVER initial
            THEN min(whole) OVER initial ELSE first_key END AS first_key
    )
    FROM (SELECT *, CASE WHEN length(first_key) > 1 THEN first_key END AS whole FROM corrected)
    WINDOW initial AS (PARTITION BY last_key, first_key[1])
),
completed AS (
    SELECT * REPLACE (
        CASE WHEN min(nullif(middle_key, '')) OVER namesakes = max(middle_key) OVER namesakes
            THEN '' ELSE middle_key END AS middle_key
    )
    FROM spelt_out
    WINDOW namesakes AS (PARTITION BY last_key, first_key)
)
SELECT
    name,
    first(name) OVER (
        PARTITION BY last_key, first_key, middle_key
        ORDER BY whole IS NULL, confirmed DESC, exact DESC, documents DESC, regexp_matches(name, '\d'),
            name = upper(name), strlen(name) DESC, name
    ) AS person,
    documents::INTEGER AS documents
FROM completed;

--- Each document's authors as people, so that one person's documents are found under any spelling.
--- person: The best spelling of the person's name.
--- name: The name as printed or given in this document.
--- confidence: How likely the tagger is right, 0 to 1; 1 for a confirmed name.
--- confirmed: Whether a person or a catalogue gave the name.
CREATE OR REPLACE VIEW person_documents AS
SELECT v.person, a.doc_id, a.author_no, a.name, a.confidence, a.confirmed
FROM authors AS a
JOIN author_variants AS v USING (name);

--- Everything by one author, named by any spelling that the archive has, in either order of the name's parts.
--- title: The document's title.
--- person: The best spelling of the person's name.
--- printed: The name as printed or given in this document.
--- confidence: How likely the tagger is right, 0 to 1; 1 for a confirmed name.
CREATE OR REPLACE MACRO works_by(author) AS TABLE
WITH wanted AS (SELECT name_skeleton(regexp_replace(author, '^([^,]+),([^,]+).*', '\2 \1')) AS skeleton),
credits AS MATERIALIZED (FROM person_documents)
SELECT d.doc_id, d.name, d.title, c.person, c.name AS printed, c.confidence
FROM credits AS c
JOIN documents AS d USING (doc_id)
WHERE c.person IN (
    SELECT s.person FROM (SELECT DISTINCT k.person, k.name FROM credits AS k) AS s, wanted AS w
    WHERE name_skeleton(regexp_replace(s.name, '^([^,]+),([^,]+).*', '\2 \1')) = w.skeleton
)
ORDER BY d.name;
