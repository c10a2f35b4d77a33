-- Records the removal of leaving(doc_id). A table that lost a row is read again by its next ingest.
DELETE FROM ingested_tables
WHERE path IN (SELECT source_table FROM document_registry SEMI JOIN leaving USING (doc_id));

INSERT INTO removed_documents (record_id, name)
SELECT record_id, name FROM document_registry SEMI JOIN leaving USING (doc_id) ORDER BY doc_id;
