-- The names in name_matches that fit any document, with the names of the documents that they fit.
SELECT m.name, doc_id, coalesce(m.candidates, [d.name])
FROM name_matches AS m LEFT JOIN document_registry AS d USING (doc_id)
WHERE doc_id IS NOT NULL OR m.candidates IS NOT NULL;
