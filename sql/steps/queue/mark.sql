-- Records that documents were taken from the queue. The random ones become the test split.
INSERT INTO queue_choices
SELECT doc_id, queue_reason(doc_id, split), split
FROM document_registry
ANTI JOIN queue_choices USING (doc_id)
WHERE doc_id IN (SELECT unnest($doc_ids::INTEGER[]));

UPDATE document_registry SET split = 'test'
WHERE split IS NULL AND doc_id IN (
    SELECT doc_id FROM queue_choices WHERE reason = 'random' AND doc_id IN (SELECT unnest($doc_ids::INTEGER[]))
);
