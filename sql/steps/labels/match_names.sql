-- Matches wanted_names(name) to documents, and leaves name_fits(name, doc_id, how).
-- The first of these that finds anything decides: the path from $folder, the exact name, the record_id.
CREATE OR REPLACE TEMP TABLE wanted_paths AS
SELECT name, path, path_key(path) AS key
FROM (
    SELECT name, plain_path(CASE WHEN contains(name, '://') THEN coalesce(try(url_decode(name)), name) ELSE name END) AS path
    FROM (SELECT DISTINCT name FROM wanted_names WHERE name IS NOT NULL)
);

CREATE OR REPLACE TEMP TABLE name_fits AS
WITH fits AS (
    SELECT w.name, f.doc_id, 1 AS choice
    FROM wanted_paths AS w
    JOIN (
        SELECT doc_id, unnest([path, without_extension(path)]) AS path
        FROM (SELECT doc_id, plain_path(path) AS path FROM files WHERE starts_with(path, $folder::VARCHAR))
    ) AS f ON f.path = plain_path($folder::VARCHAR) || '/' || w.path
    UNION ALL
    SELECT w.name, d.doc_id, 2 FROM wanted_paths AS w JOIN document_registry AS d USING (name)
    UNION ALL
    SELECT w.name, d.doc_id, 3 FROM wanted_paths AS w JOIN document_registry AS d ON d.record_id = try_cast(w.name AS UUID)
)
SELECT DISTINCT name, doc_id, 'exact' AS how
FROM fits
QUALIFY rank() OVER (PARTITION BY name ORDER BY choice) = 1;

SELECT count(*) FROM wanted_paths ANTI JOIN name_fits USING (name);
