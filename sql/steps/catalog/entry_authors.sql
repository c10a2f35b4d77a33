-- The authors of chosen(doc_id). With $all false, those that came from its imported record are left out.
SELECT doc_id, name, family, given, CASE WHEN NOT confirmed THEN coalesce(confidence, 0) END
FROM authors SEMI JOIN chosen USING (doc_id)
WHERE doc_id BETWEEN $first AND $last AND ($all OR source <> 'catalog')
ORDER BY doc_id, author_no;
