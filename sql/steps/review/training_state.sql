-- How the scheme's model was trained and applied, if it has one, and whether any test document is judged.
SELECT min(settings), min(decided_by), EXISTS (
    FROM judged_documents JOIN document_registry USING (doc_id) WHERE scheme = $scheme AND split = 'test'
)
FROM models
WHERE is_current AND scheme = $scheme;
