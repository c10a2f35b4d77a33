-- With no query, each document is shown by its first page that has text.
CREATE OR REPLACE TEMP TABLE snippets AS
SELECT doc_id, min(page_no) AS page_no, arg_min(text[:300], page_no) AS snippet, []::VARCHAR[] AS matched
FROM pages
SEMI JOIN shown USING (doc_id)
WHERE status = 'ok'
GROUP BY doc_id;
