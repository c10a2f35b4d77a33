-- Brings the counts of earlier error terms up to date, after documents were added, changed or removed.
CREATE OR REPLACE TEMP TABLE recounted AS
SELECT e.term, coalesce(c.documents, 0) AS documents, coalesce(c.occurrences, 0) AS occurrences
FROM error_terms AS e
LEFT JOIN terms AS t USING (term)
LEFT JOIN (
    SELECT term_id, count(*) AS documents, sum(occurrences)::BIGINT AS occurrences FROM postings GROUP BY term_id
) AS c USING (term_id)
WHERE (e.documents, e.occurrences) IS DISTINCT FROM (c.documents, c.occurrences);

DELETE FROM error_terms WHERE term IN (SELECT term FROM recounted WHERE documents = 0);
UPDATE error_terms SET documents = r.documents, occurrences = r.occurrences
FROM recounted AS r WHERE error_terms.term = r.term;
