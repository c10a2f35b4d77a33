-- The identical copies of one of a document's files. A scan goes before the OCR output that was paired with it.
SELECT path, sha256, bytes, modified_ns
FROM files
WHERE doc_id = $doc_id AND file_no = $file_no
QUALIFY rank() OVER (ORDER BY role = 'scan' DESC) = 1
ORDER BY path;
