-- The whole text of each document in transcribed(doc_id). One that still waits for OCR cannot be measured.
SELECT doc_id, r.revision, string_agg(p.text, ' ' ORDER BY p.page_no)
FROM (FROM pages SEMI JOIN transcribed USING (doc_id)) AS p
JOIN text_revisions AS r USING (doc_id)
GROUP BY doc_id, r.revision
HAVING NOT bool_or(p.status = 'pending')
ORDER BY doc_id;
