-- Catalogues must learn of the other archive's removals, and of each record_id that gave way to one here.
INSERT INTO removed_documents BY NAME
FROM (
    SELECT record_id, name FROM merged_archive.removed_documents
    UNION
    SELECT record_id, name FROM merged_archive.document_registry
)
ANTI JOIN document_registry USING (record_id)
ANTI JOIN removed_documents USING (record_id);

DELETE FROM removed_documents WHERE record_id IN (SELECT record_id FROM document_registry);

INSERT INTO failed_files FROM merged_archive.failed_files ANTI JOIN failed_files USING (path);
