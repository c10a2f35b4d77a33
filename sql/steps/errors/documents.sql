-- Each indexed document, and whether the last analysis saw its present text.
SELECT r.doc_id, r.revision, r.length, (e.doc_id IS NULL AND r.length > 0)::UTINYINT AS is_new
FROM text_revisions AS r
LEFT JOIN (SELECT DISTINCT doc_id, revision FROM page_errors) AS e USING (doc_id, revision)
ORDER BY r.doc_id;
