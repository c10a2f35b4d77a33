-- Puts a document back as it was before it was taken from the queue, unless a review decision on it remains.
CREATE OR REPLACE TEMP TABLE returned AS
FROM queue_choices
WHERE doc_id = $doc_id AND doc_id NOT IN (
    SELECT doc_id FROM subject_decisions WHERE source = 'review' UNION ALL SELECT doc_id FROM no_subject_decisions
);

UPDATE document_registry SET split = earlier_split
FROM returned
WHERE document_registry.doc_id = returned.doc_id AND reason = 'random';

DELETE FROM queue_choices WHERE doc_id IN (SELECT doc_id FROM returned);
