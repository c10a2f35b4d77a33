-- The pages that this ingest has to read, of the documents whose first file is in $paths, a JSON list.
-- A page is read again only if OCR read it, and then only if the ingest asks for another reading.
WITH sources AS (
    SELECT doc_id, min(path) AS path
    FROM files
    WHERE file_no = 1 AND path IN (SELECT unnest(from_json($paths, '["VARCHAR"]')))
    GROUP BY doc_id
), candidates AS (
    SELECT p.*, s.path, d.fingerprint, coalesce(list_contains($engines, p.origin), true) AS by_ocr
    FROM pages AS p
    JOIN sources AS s USING (doc_id)
    JOIN document_registry AS d USING (doc_id)
)
SELECT
    path, fingerprint, page_no, file_no, file_page, reason,
    coalesce($engine, read_engine), coalesce($lang, read_lang), $force_ocr OR force_ocr
FROM candidates
WHERE status IN ('pending', 'failed')
    OR (by_ocr AND (read_engine <> $engine OR read_lang <> $lang))
    OR (NOT by_ocr AND $force_ocr AND NOT force_ocr)
ORDER BY doc_id, page_no;
