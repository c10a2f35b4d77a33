-- The new documents whose names are taken, each with the file or folder that it is named after.
SELECT
    c.from_id,
    c.name,
    CASE
        WHEN ends_with(min(f.path), c.name) THEN min(f.path)
        WHEN ends_with(parse_dirpath(min(f.path)), c.name) THEN parse_dirpath(min(f.path))
    END,
    o.record_id
FROM copies AS c
JOIN merged_archive.document_registry AS o ON o.doc_id = c.from_id
LEFT JOIN merged_archive.files AS f ON f.doc_id = c.from_id AND f.role <> 'ocr'
WHERE c.is_new AND c.name IN (SELECT name FROM document_registry)
GROUP BY c.from_id, c.name, o.record_id
ORDER BY c.from_id;
