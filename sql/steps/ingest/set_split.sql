UPDATE document_registry SET split = $split
WHERE split IS DISTINCT FROM $split
    AND doc_id IN (SELECT doc_id FROM files WHERE path IN (SELECT unnest(from_json($paths, '["VARCHAR"]'))));
