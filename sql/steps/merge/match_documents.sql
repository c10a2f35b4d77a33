-- Finds which of the attached archive's documents are here already: by record_id, by their files' contents,
-- or as the same row of a table. Leaves copies(from_id, doc_id, name, is_new, same_files, batch).
CREATE OR REPLACE TEMP TABLE copies AS
WITH matches AS (
    SELECT o.doc_id AS from_id, d.doc_id, 1 AS rank
    FROM merged_archive.document_registry AS o JOIN document_registry AS d USING (record_id)
    UNION ALL
    SELECT o.doc_id, d.doc_id, 2
    FROM merged_archive.document_registry AS o JOIN document_registry AS d USING (fingerprint)
    UNION ALL
    SELECT o.doc_id, f.doc_id, 3
    FROM merged_archive.files AS o JOIN files AS f USING (path)
    WHERE o.role <> 'ocr' AND o.sha256 = f.sha256
    UNION ALL
    SELECT o.doc_id, d.doc_id, 4
    FROM merged_archive.document_registry AS o
    JOIN document_registry AS d USING (name)
    JOIN (SELECT doc_id, md5(text) AS text FROM merged_archive.pages WHERE file_no IS NULL) AS op ON op.doc_id = o.doc_id
    JOIN (SELECT doc_id, md5(text) AS text FROM pages WHERE file_no IS NULL) AS p ON p.doc_id = d.doc_id AND p.text = op.text
), best AS (
    SELECT from_id, arg_min(doc_id, (rank, doc_id)) AS doc_id FROM matches GROUP BY from_id
)
SELECT
    o.doc_id AS from_id,
    coalesce(
        b.doc_id,
        (SELECT last_doc_id FROM archive_info) + row_number() OVER (PARTITION BY b.doc_id IS NULL ORDER BY o.doc_id)
    )::INTEGER AS doc_id,
    o.name,
    b.doc_id IS NULL AS is_new,
    b.doc_id IS NULL OR o.fingerprint IS NOT DISTINCT FROM d.fingerprint AS same_files,
    0 AS batch
FROM merged_archive.document_registry AS o
LEFT JOIN best AS b ON b.from_id = o.doc_id
LEFT JOIN document_registry AS d ON d.doc_id = b.doc_id;

SELECT name FROM copies WHERE NOT same_files ORDER BY name;
