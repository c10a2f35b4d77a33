SELECT a.action_no, doc_id, d.name, a.summary, a.scheme, a.subjects, a.earlier, a.from_queue
FROM (FROM review_actions WHERE reviewer = $reviewer ORDER BY action_no DESC LIMIT 1) AS a
JOIN document_registry AS d USING (doc_id);
