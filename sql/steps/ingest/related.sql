-- The documents that have one of these paths, fingerprints or doc_ids, each a JSON list.
WITH related AS (
    SELECT doc_id FROM files WHERE path IN (SELECT unnest(from_json($paths, '["VARCHAR"]')))
    UNION
    SELECT doc_id FROM document_registry WHERE fingerprint IN (SELECT unnest(from_json($fingerprints, '["VARCHAR"]')))
    UNION
    SELECT unnest(from_json($doc_ids, '["INTEGER"]'))
), own_files AS (
    -- A scan's OCR file is not a copy of it.
    SELECT *, rank() OVER (PARTITION BY doc_id, file_no ORDER BY role = 'ocr') = 1 AS is_main
    FROM files SEMI JOIN related USING (doc_id)
)
SELECT d.doc_id, d.name, d.fingerprint, list(f.path) FILTER (f.file_no = 1 AND f.is_main), list(f.path) FILTER (f.is_main)
FROM document_registry AS d
SEMI JOIN related USING (doc_id)
LEFT JOIN own_files AS f USING (doc_id)
GROUP BY ALL
ORDER BY d.doc_id;
