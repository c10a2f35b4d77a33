-- Leaves document_folders(doc_id, folder, root): where each document's scans lie, and the folder that was
-- ingested. A folder of pages that is one document lies in its parent.
CREATE OR REPLACE TEMP TABLE document_folders AS
WITH own_files AS (
    SELECT doc_id, replace(f.path, '\', '/') AS path, '/' || d.name AS name
    FROM files AS f JOIN document_registry AS d USING (doc_id)
    QUALIFY rank() OVER (PARTITION BY doc_id ORDER BY f.role = 'scan' DESC) = 1
), places AS (
    SELECT doc_id, name, CASE WHEN ends_with(parse_dirpath(path), name) THEN parse_dirpath(path) ELSE path END AS path
    FROM own_files
)
SELECT DISTINCT
    doc_id,
    parse_dirpath(path) AS folder,
    coalesce(
        min(left(path, -length(name))) FILTER (ends_with(path, name)) OVER (PARTITION BY doc_id),
        parse_dirpath(parse_dirpath(path))
    ) AS root
FROM places;

SELECT DISTINCT folder, root FROM document_folders;
