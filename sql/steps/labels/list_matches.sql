-- Sums up name_fits as name_matches(name, doc_id, candidates, how).
CREATE OR REPLACE TEMP TABLE name_matches AS
WITH counted AS (
    SELECT name, count(DISTINCT doc_id) AS documents, min(doc_id) AS doc_id, min(how) AS how FROM name_fits GROUP BY name
), ambiguous AS (
    SELECT f.name, list(DISTINCT d.name ORDER BY d.name) AS candidates
    FROM name_fits AS f JOIN document_registry AS d USING (doc_id)
    WHERE f.name IN (SELECT name FROM counted WHERE documents > 1)
    GROUP BY f.name
)
SELECT name, CASE WHEN documents = 1 THEN doc_id END AS doc_id, candidates, how
FROM wanted_paths LEFT JOIN counted USING (name) LEFT JOIN ambiguous USING (name);
