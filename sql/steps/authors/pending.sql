-- The documents whose text, or the model, has changed since they were tagged.
SELECT d.doc_id
FROM document_registry AS d
LEFT JOIN text_revisions AS r USING (doc_id)
LEFT JOIN author_taggings AS t USING (doc_id)
WHERE $everything OR t.model IS DISTINCT FROM $model OR t.revision <> coalesce(r.revision, 0)
ORDER BY d.doc_id;
