-- The largest parts of a document's score for a subject. The rest are summed, so the rows still add up.
SELECT
    CASE WHEN place <= $top THEN part ELSE 'all other parts' END AS part,
    CASE WHEN place <= $top THEN term END AS term,
    sum(contribution) AS contribution
FROM (
    SELECT *, row_number() OVER (ORDER BY abs(contribution) DESC, part, term) AS place
    FROM explain_subject($doc_id, $subject, model := $model)
)
GROUP BY 1, 2
ORDER BY min(place) > $top, 3 DESC;
