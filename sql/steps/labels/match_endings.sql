-- Adds to name_fits the documents whose name or path ends in a name that is still unmatched.
-- Endings are cut to the wanted depths and joined by equality, since many folders may hold a 0001.tif.
CREATE OR REPLACE TEMP TABLE document_paths AS
WITH paths AS (
    SELECT doc_id, plain_path(name) AS path, true AS is_name FROM document_registry
    UNION ALL
    SELECT doc_id, plain_path(path), false FROM files
    UNION ALL
    -- A folder of pages that is one document.
    SELECT DISTINCT doc_id, plain_path(parse_dirpath(f.path)), false
    FROM files AS f JOIN document_registry AS d USING (doc_id)
    WHERE parse_filename(parse_dirpath(f.path)) = parse_filename(d.name)
), spellings AS (
    SELECT doc_id, path, is_name, true AS is_whole FROM paths
    UNION ALL
    SELECT doc_id, without_extension(path) AS stem, is_name, false FROM paths WHERE stem <> path
)
SELECT *, path_key(path) AS key FROM spellings;

INSERT INTO name_fits
WITH wanted AS (
    SELECT *, path_depth(key) AS depth FROM wanted_paths ANTI JOIN name_fits USING (name)
), endings AS (
    SELECT p.doc_id, p.path, path_ending(p.key, depth) AS key, p.is_name AND path_depth(p.key) = depth AS is_full_name
    FROM (FROM document_paths WHERE path_ending(key, 1) IN (SELECT path_ending(key, 1) FROM wanted)) AS p,
        (SELECT DISTINCT depth FROM wanted)
)
SELECT DISTINCT w.name, e.doc_id, 'ending'
FROM wanted AS w JOIN endings AS e USING (key)
QUALIFY rank() OVER (PARTITION BY w.name ORDER BY ends_with(e.path, w.path) DESC, e.is_full_name DESC) = 1;

SELECT count(*) FROM wanted_paths ANTI JOIN name_fits USING (name);
