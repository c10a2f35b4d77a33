UPDATE document_registry SET source_table = $new WHERE source_table = $old;
UPDATE subject_decisions SET source = $new WHERE source = $old;
DELETE FROM ingested_tables WHERE path = $old;
