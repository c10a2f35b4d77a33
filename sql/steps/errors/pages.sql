-- The pages of batch_documents(doc_id). The range lets DuckDB skip the rest of the table.
SELECT doc_id, page_no, join_broken_words(text) AS text
FROM pages SEMI JOIN batch_documents USING (doc_id)
WHERE doc_id BETWEEN $first AND $last AND text <> ''
ORDER BY doc_id, page_no;
