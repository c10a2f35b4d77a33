-- What the archive knows of the files in $paths, a JSON list, and of the other files of their documents.
SELECT f.doc_id, f.file_no, f.path, f.role, f.bytes, f.modified_ns
FROM files AS f
JOIN document_registry AS d USING (doc_id)
WHERE d.fingerprint IS NOT NULL
    AND f.doc_id IN (SELECT doc_id FROM files WHERE path IN (SELECT unnest(from_json($paths, '["VARCHAR"]'))));
