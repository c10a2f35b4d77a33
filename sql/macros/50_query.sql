-- What a query says, and the regular expressions that find it on a page. The index has no positions, so phrases and
-- hits are found in the text. Tests hold these patterns to the tokenizer.

-- Binding a macro compiles its constant patterns several times over, and \pL takes 0.5 ms each time. Hence the ranges.

--- A query's parts as typed: each is a quoted phrase or a run without spaces.
CREATE OR REPLACE MACRO query_parts(query) AS
    regexp_extract_all(query, '-?["“”„][^"“”„]*["“”]?|[^\s\x{3000}\x{A0}"“”„]+');

--- A query's clauses, one for each part that has terms.
--- terms: The terms, which must follow one another. One that ends in * is a prefix.
--- excluded: Whether documents must not have them.
CREATE OR REPLACE MACRO query_clauses(query) AS TABLE
SELECT DISTINCT
    CASE WHEN regexp_matches(p.part, '\*["“”]?$') THEN p.terms[:-2] || [p.terms[-1] || '*'] ELSE p.terms END AS terms,
    regexp_matches(p.part, '^-[^-0-9.]') AS excluded
FROM (SELECT u.part, split_terms(u.part) AS terms FROM (SELECT unnest(query_parts(query)) AS part) AS u) AS p
WHERE len(p.terms) > 0;

--- Whether a term is in a script without spaces.
CREATE OR REPLACE MACRO is_unspaced(term) AS regexp_matches(term, '^[' || unspaced_scripts() || ']');

--- A page's text as clause_pattern expects it: folded, with every word still in its place. A form feed stands where a
--- word was hyphenated, and spaces are doubled so that neighbouring matches need not share one.
CREATE OR REPLACE MACRO matchable_text(page_text) AS list_transform(
    [regexp_replace(replace(page_text, chr(12), ' '), hyphenation_pattern(), '\1' || chr(12) || '\2', 'g')],
    lambda joined: ' ' || replace(replace(
        CASE
            WHEN regexp_matches(joined, foldable_pattern())
            THEN fold_text(regexp_replace(joined, '(^|\s)[\x{AD}\x{200B}-\x{200D}\x{FEFF}]', '\1.', 'g'))
            ELSE lower(joined)
        END,
        ' ', '  '), chr(10), chr(10) || ' ') || ' '
)[1];

--- The characters of words in scripts with spaces, as the inside of a class. DuckDB compiles a computed pattern
--- for every row, and \pL would take many times as long.
CREATE OR REPLACE MACRO word_characters() AS
    '\f0-9a-z\x{DF}-\x{F6}\x{F8}-\x{5FF}\x{620}-\x{963}\x{966}-\x{DFF}\x{10A0}-\x{177F}\x{1E00}-\x{1FFF}\x{AC00}-\x{D7FF}';

--- A pattern for one character between two terms.
CREATE OR REPLACE MACRO gap_pattern() AS
    '[^' || word_characters() || '\x{E00}-\x{17FF}\x{3005}\x{3041}-\x{30FA}\x{30FC}-\x{9FFF}]';

--- A pattern for any of several spellings, each of which may be hyphenated at a line end.
CREATE OR REPLACE MACRO spellings_pattern(spellings) AS '(?:' || replace(replace(replace(replace(
    regexp_replace(regexp_replace(array_to_string(spellings, '|'), '[^ *|]', '\0_', 'g'), '_($|[ *|])', '\1', 'g'),
    '.', '[.]'),
    '*', '[' || word_characters() || ']*'),
    ' ', gap_pattern() || '+'),
    '_', '\f?'
) || ')';

--- A pattern for a clause's terms in order, each as typed or as one of its variants (a list of word and form).
--- A match includes the character on either side.
CREATE OR REPLACE MACRO clause_pattern(clause_terms, variants) AS array_to_string(
    list_transform(clause_terms, lambda typed, place: CASE
        WHEN NOT is_unspaced(typed)
        THEN CASE
                -- 3.14 holds neither the term 14 nor the phrase 3 14.
                WHEN place > 1 AND typed < ':' AND clause_terms[place - 1][-1] BETWEEN '0' AND '9'
                THEN '(?:[^.,' || gap_pattern()[3:] || '|' || gap_pattern() || '{2,})'
                WHEN place > 1 THEN gap_pattern() || CASE WHEN is_unspaced(clause_terms[place - 1]) THEN '*' ELSE '+' END
                WHEN typed < ':' THEN '(?:[^.,' || word_characters() || ']|[^0-9][.,])'
                ELSE '[^' || word_characters() || ']'
            END
            || spellings_pattern(
                [typed] || list_transform(list_filter(variants, lambda one: one.word = typed), lambda one: one.form)
            )
            || CASE
                WHEN place < len(clause_terms) THEN ''
                WHEN typed[-1] BETWEEN '0' AND '9' THEN '(?:[^.,' || word_characters() || ']|[.,][^0-9])'
                ELSE '[^' || word_characters() || ']'
            END
        -- Pairs of characters overlap, so the first of a pair may be the last that was matched.
        ELSE CASE
                WHEN place = 1 THEN typed[1]
                WHEN clause_terms[place - 1][2:] = typed[1] AND typed[2] NOT IN ('', '*')
                THEN '(?:' || gap_pattern() || '+' || typed[1] || ')?'
                ELSE gap_pattern() || '*' || typed[1]
            END
            || CASE WHEN typed[2] IN ('', '*') THEN '' ELSE '[\s\x{3000}]*' || typed[2] END
    END),
    ''
);

--- A pattern that a page's text must match to hold any of these query parts as typed. Being the same for all pages,
--- it is compiled only once.
CREATE OR REPLACE MACRO rough_pattern(parts) AS foldable_pattern() || '|(?i)' || regexp_replace(
    regexp_replace(fold_text(list_aggregate(parts, 'string_agg', '|')), '[^0-9a-z|]', '', 'g'),
    '[0-9a-z]', '\0[^0-9a-z]*', 'g'
);
