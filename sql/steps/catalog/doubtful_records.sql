-- The records of an import to name: the ambiguous first, then the unmatched, or those that share their number.
SELECT record_no, control_number, name, ambiguous_key
FROM record_documents
WHERE doc_id IS NULL AND (NOT $creates OR ambiguous_key IS NOT NULL OR name <> control_number)
ORDER BY ambiguous_key IS NULL, record_no
LIMIT $most;
