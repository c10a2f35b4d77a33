-- The pages to index. Reads changed_documents(doc_id).
SELECT doc_id, text
FROM pages SEMI JOIN changed_documents USING (doc_id)
WHERE text <> '';
