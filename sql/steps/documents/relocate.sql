CREATE OR REPLACE TEMP TABLE moves AS
SELECT unnest(from_json($moves, '[{"old": "VARCHAR", "new": "VARCHAR", "modified_ns": "BIGINT"}]'), recursive := true);

-- Exported records link to their files.
UPDATE document_registry SET changed_at = make_timestamp(epoch_us(now()))
WHERE doc_id IN (SELECT doc_id FROM files WHERE path IN (SELECT m.old FROM moves AS m));

UPDATE files SET path = m.new, modified_ns = m.modified_ns FROM moves AS m WHERE files.path = m.old;
