-- Adds to name_fits what tables made elsewhere need: a path from another computer that ends in a document's
-- name, a number whose leading zeros a spreadsheet has dropped, and a file's name for a row's bare id.
CREATE OR REPLACE TEMP TABLE loose_fits AS
WITH wanted AS (
    SELECT *, path_depth(key) AS length FROM wanted_paths ANTI JOIN name_fits USING (name)
), foreign_paths AS (
    -- Where other rows' folders are the archive's own, box2/a.tif is a missing file, and not box1/a.tif.
    FROM wanted
    WHERE length > 1 AND (
        regexp_matches(key, '^([a-z]+:)?/|^~/')
        OR NOT EXISTS (FROM wanted_paths JOIN name_fits USING (name) WHERE contains(key, '/') AND how = 'ending')
    )
), wanted_endings AS (
    SELECT name, depth, path_ending(key, depth) AS key
    FROM (SELECT *, unnest(range(1, least(length, 12))) AS depth FROM foreign_paths)
), endings AS (
    SELECT doc_id, path_ending(key, depth) AS key, depth > name_depth AS same_root
    FROM (
        SELECT p.doc_id, p.key, path_depth(d.name) AS name_depth, unnest(range(name_depth, path_depth(p.key) + 1)) AS depth
        FROM document_paths AS p JOIN document_registry AS d USING (doc_id)
        WHERE path_ending(p.key, 1) IN (SELECT path_ending(key, 1) FROM foreign_paths)
    )
), numbers AS (
    SELECT doc_id, ltrim(path_ending(key, 1), '0') AS number FROM document_paths WHERE regexp_matches(key, '(^|/)\d+$')
), fits AS (
    SELECT name, doc_id, depth, CASE WHEN depth > 1 THEN 'ending' ELSE 'folder' END AS how, same_root
    FROM wanted_endings JOIN endings USING (key)
    UNION ALL
    SELECT name, doc_id, 0, 'zeros', NULL
    FROM (FROM wanted WHERE regexp_matches(key, '^\d+(\.0)?$')) AS w
    JOIN numbers ON number = ltrim(split_part(w.key, '.', 1), '0')
    UNION ALL
    SELECT w.name, p.doc_id, 0, 'ending', NULL
    FROM wanted AS w JOIN document_paths AS p ON p.key = without_extension(w.key)
    WHERE p.is_name AND p.is_whole
)
SELECT DISTINCT * FROM fits QUALIFY rank() OVER (PARTITION BY name ORDER BY depth DESC) = 1;

-- A document that another row names better, or as well, is not this row's. Nor is a namesake in another
-- folder, where most rows have the ingested folder's own name.
INSERT INTO name_fits
SELECT f.name, f.doc_id, f.how
FROM loose_fits AS f JOIN wanted_paths AS w USING (name)
WHERE f.doc_id NOT IN (SELECT doc_id FROM name_fits)
    AND (f.how <> 'folder' OR (SELECT avg(same_root::INTEGER) FROM loose_fits) <= 0.5)
QUALIFY f.depth = max(f.depth) OVER (PARTITION BY f.doc_id)
    AND count(DISTINCT w.key) OVER (PARTITION BY f.doc_id, f.depth) = 1;
