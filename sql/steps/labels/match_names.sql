-- Matches wanted_names(name) to documents: by the exact name, or else by an ending of a name or path.
CREATE OR REPLACE TEMP TABLE name_matches AS
WITH paths AS (
    SELECT doc_id, name AS path FROM document_registry UNION ALL SELECT doc_id, path FROM files
), endings AS (
    SELECT doc_id, unnest([path, regexp_replace(path, '\.[A-Za-z0-9]+$', '')]) AS path FROM paths
), fits AS (
    SELECT DISTINCT w.name, d.doc_id, d.name AS candidate
    FROM wanted_names AS w
    JOIN endings AS e ON parse_filename(e.path) = parse_filename(w.name) AND ends_with('/' || e.path, '/' || w.name)
    JOIN document_registry AS d ON d.doc_id = e.doc_id
    QUALIFY rank() OVER (PARTITION BY w.name ORDER BY d.name = w.name DESC) = 1
)
SELECT
    name,
    CASE WHEN count(doc_id) = 1 THEN min(doc_id) END AS doc_id,
    list(candidate ORDER BY candidate) FILTER (candidate IS NOT NULL) AS candidates
FROM (SELECT DISTINCT name FROM wanted_names) LEFT JOIN fits USING (name)
GROUP BY name;
