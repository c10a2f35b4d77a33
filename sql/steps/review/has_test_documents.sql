SELECT count(*) > 0 FROM judged_documents JOIN document_registry USING (doc_id) WHERE scheme = $scheme AND split = 'test';
