-- The subjects with a name in which every typed word begins a word: exact names first, then those in use.
WITH fits AS MATERIALIZED (
    SELECT subject_id, name, priority, folded
    FROM (
        SELECT *, strip_accents(lower(name)) AS folded
        FROM subject_names
        WHERE coalesce(scheme = $scheme, true) AND (priority > 1 OR starts_with(lower(name), $text) AND contains($text, ':'))
    )
    WHERE contains(folded, $longest) AND regexp_matches(folded, $first_pattern)
        AND regexp_matches(folded, $second_pattern) AND regexp_matches(folded, $third_pattern)
), uses AS (
    SELECT subject_id, count(*) AS documents FROM subject_decisions WHERE accepted GROUP BY subject_id
), best AS (
    SELECT
        subject_id,
        min({'inexact': folded <> $text, 'inner': NOT starts_with(folded, $text), 'priority': priority,
             'length': length(name), 'name': name}) AS fit
    FROM fits
    GROUP BY subject_id
), top AS (
    SELECT subject_id, fit.name AS matched, coalesce(documents, 0) AS uses, fit
    FROM best LEFT JOIN uses USING (subject_id)
    ORDER BY fit.inexact, uses DESC, fit, subject_id
    LIMIT $limit
)
SELECT s.subject, coalesce(s.label, s.subject) AS label, s.notation, s.scheme, t.matched, t.uses AS documents
FROM top AS t JOIN subjects AS s USING (subject_id)
ORDER BY t.fit.inexact, t.uses DESC, t.fit, t.subject_id;
