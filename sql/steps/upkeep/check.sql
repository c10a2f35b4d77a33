-- Each invariant, with the number of cases that break it.
SELECT 'doc_ids used twice', count(*) - count(DISTINCT doc_id) FROM document_registry
UNION ALL
SELECT 'names used twice', count(*) - count(DISTINCT name) FROM document_registry
UNION ALL
SELECT 'record_ids used twice', count(*) - count(DISTINCT record_id) FROM document_registry
UNION ALL
SELECT 'doc_ids that could be given again', count(*) FROM document_registry, archive_info WHERE doc_id > last_doc_id
UNION ALL
SELECT 'documents that are also recorded as removed', count(*) FROM document_registry SEMI JOIN removed_documents USING (record_id)
UNION ALL
SELECT 'documents with no page', count(*) FROM document_registry ANTI JOIN pages USING (doc_id)
UNION ALL
SELECT 'documents whose pages are not numbered 1, 2, 3', count(*)
FROM (SELECT doc_id FROM pages GROUP BY doc_id HAVING count(DISTINCT page_no) <> count(*) OR max(page_no) <> count(*))
UNION ALL
SELECT 'pages with an unknown status', count(*) FROM pages WHERE status NOT IN ('ok', 'blank', 'unreadable', 'pending', 'failed')
UNION ALL
SELECT 'pages whose file is unknown', count(file_no) FROM pages ANTI JOIN files USING (doc_id, file_no)
UNION ALL
SELECT 'pages whose words are missing, doubled or left over', count(*)
FROM (SELECT doc_id, page_no, has_words FROM pages WHERE has_words)
FULL JOIN (SELECT doc_id, page_no, count(*) = max(token_no) AS whole FROM page_words GROUP BY ALL) USING (doc_id, page_no)
WHERE has_words IS NULL OR whole IS NOT TRUE
UNION ALL
SELECT 'terms stored twice', 2 * count(*) - count(DISTINCT term) - count(DISTINCT term_id) FROM terms
UNION ALL
SELECT 'documents with text that are not indexed', count(DISTINCT doc_id)
FROM pages ANTI JOIN text_revisions USING (doc_id) WHERE text <> ''
UNION ALL
SELECT 'documents whose postings do not add up to their length', count(*)
FROM text_revisions
FULL JOIN (SELECT doc_id, sum(occurrences) AS counted FROM postings GROUP BY doc_id) USING (doc_id)
WHERE length IS DISTINCT FROM coalesce(counted, 0)
UNION ALL
SELECT 'subjects stored twice', 2 * count(*) - count(DISTINCT subject) - count(DISTINCT subject_id) FROM subjects
UNION ALL
SELECT 'models stored twice', count(*) - count(DISTINCT model) FROM models
UNION ALL
SELECT 'weights of no model', count(*) FROM model_weights ANTI JOIN models USING (model_id)
UNION ALL
SELECT 'probabilities outside 0 to 1', count(*) FROM model_predictions WHERE probability NOT BETWEEN 0 AND 1;
