-- A few scanned documents that have each term. The index finds them, so that only their words need be read.
SELECT DISTINCT unnest(min(doc_id, $most))
FROM postings
SEMI JOIN (FROM terms WHERE term IN $terms) USING (term_id)
SEMI JOIN (FROM files WHERE role = 'scan') USING (doc_id)
GROUP BY term_id;
