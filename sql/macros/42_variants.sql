--- Every form in which a word was read: the word itself, then its misreadings, likeliest first.
--- kind: word for the word itself, or else as in error_terms.
--- probability: How likely the term is a misreading; NULL for the word itself.
--- certainty: How likely it stands for this word, if it is one.
--- documents: The number of documents that have the term.
--- occurrences: How often the term occurs in the archive.
CREATE OR REPLACE MACRO word_variants(word) AS TABLE
WITH wanted AS (SELECT fold_text(trim(word)) AS folded)
SELECT v.*
FROM (
    SELECT
        t.term, 'word' AS kind, NULL::FLOAT AS probability, NULL::FLOAT AS certainty,
        count(*)::INTEGER AS documents, sum(p.occurrences)::BIGINT AS occurrences
    FROM terms AS t
    JOIN postings AS p USING (term_id)
    WHERE t.term = (SELECT w.folded FROM wanted AS w)
    GROUP BY t.term
    UNION ALL
    SELECT e.term, e.kind, e.probability, e.certainty, e.documents, e.occurrences
    FROM error_terms AS e, wanted AS w
    WHERE contains(' ' || e.likely_word || ' ', ' ' || w.folded || ' ') AND (e.probability >= 0.5 OR e.kind = 'split')
) AS v
ORDER BY v.probability * v.certainty DESC NULLS FIRST, v.term;
