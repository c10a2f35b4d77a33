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

--- A page's text as full_pattern expects it: folded, with every word still in its place. A form feed stands where a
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

--- A pattern in shorthand for one spelling, which may be hyphenated anywhere.
CREATE OR REPLACE MACRO spelling_shorthand(spelling) AS replace(replace(replace(
    regexp_replace(spelling, '[^ *]', '\0\\f?', 'g'), '.', '[.]'), '*', '[W]*'), ' ', '[^WU]+');

--- A pattern for a clause's terms in order, in the shorthand that full_pattern spells out: <term> for a term or its
--- variants, W for the characters of words in scripts with spaces, and U for those of other scripts.
CREATE OR REPLACE MACRO clause_shorthand(clause_terms) AS list_aggregate(
    list_transform(clause_terms, lambda typed, place: CASE
        WHEN NOT is_unspaced(typed) THEN concat(
            CASE
                -- 3.14 holds neither the term 14 nor the phrase 3 14.
                WHEN place = 1 AND typed < ':' THEN '(?:[^.,W]|[^0-9][.,])'
                WHEN place = 1 THEN '[^W]'
                WHEN typed < ':' AND clause_terms[place - 1][-1] < ':' THEN '(?:[^.,WU]|[^WU]{2,})'
                WHEN is_unspaced(clause_terms[place - 1]) THEN '[^WU]*'
                ELSE '[^WU]+'
            END,
            '(?:', spelling_shorthand(typed), '<', typed, '>)',
            CASE WHEN place < len(clause_terms) THEN '' WHEN typed[-1] < ':' THEN '(?:[^.,W]|[.,][^0-9])' ELSE '[^W]' END
        )
        ELSE concat(
            CASE
                WHEN place = 1 THEN typed[1]
                -- Pairs of characters overlap, so the first of a pair may be the last that was matched.
                WHEN clause_terms[place - 1][2:] = typed[1] AND typed[2] > '*' THEN concat('(?:[^WU]+', typed[1], ')?')
                ELSE concat('[^WU]*', typed[1])
            END,
            CASE WHEN typed[2] > '*' THEN concat('[\s\x{3000}]*', typed[2]) END
        )
    END),
    'string_agg', ''
);

--- The regular expression for a shorthand, with variants (a list of word and form) in their places. A match includes
--- the character on either side. DuckDB compiles a computed pattern for every row, so the classes are kept small.
CREATE OR REPLACE MACRO full_pattern(shorthand, variants) AS replace(replace(
    regexp_replace(
        list_reduce(
            list_prepend({'word': '', 'form': shorthand}, variants),
            lambda so_far, one: {'word': '', 'form': replace(
                so_far.form, concat('<', one.word, '>'), concat('|', spelling_shorthand(one.form), '<', one.word, '>')
            )}
        ).form,
        '<[^>]*>', '', 'g'
    ),
    'W', '\f0-9a-z\x{df}-\x{f6}\x{f8}-\x{5ff}\x{620}-\x{963}\x{966}-\x{dff}\x{10a0}-\x{177f}\x{1e00}-\x{1fff}\x{ac00}-\x{d7ff}'),
    'U', '\x{e00}-\x{17ff}\x{3005}\x{3041}-\x{30fa}\x{30fc}-\x{9fff}'
);

--- A pattern that a page's text must match to hold any of these query parts as typed. Being the same for all pages,
--- it is compiled only once.
CREATE OR REPLACE MACRO rough_pattern(parts) AS foldable_pattern() || '|(?i)' || regexp_replace(
    regexp_replace(fold_text(list_aggregate(parts, 'string_agg', '|')), '[^0-9a-z|]', '', 'g'),
    '[0-9a-z]', '\0[^0-9a-z]*', 'g'
);
