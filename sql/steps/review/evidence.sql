-- The words that speak most for each subject. Stopwords count in a score, but marked all over a page they say nothing.
SELECT subject, term
FROM explain_subjects($doc_id, $subjects)
WHERE part IN ('word', 'opening') AND term NOT IN (SELECT unnest(stoplist()))
GROUP BY subject, term
HAVING sum(contribution) > 0
QUALIFY row_number() OVER (PARTITION BY subject ORDER BY sum(contribution) DESC, term) <= $most
    AND sum(contribution) >= 0.1 * max(sum(contribution)) OVER (PARTITION BY subject)
ORDER BY subject, sum(contribution) DESC, term;
