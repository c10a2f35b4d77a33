-- Applies incoming_splits(doc_id, split). Where rows disagree, test wins, so that it is never trained on.
CREATE OR REPLACE TEMP TABLE new_splits AS
SELECT doc_id, CASE WHEN bool_or(split = 'test') THEN 'test' ELSE min(split) END AS split, min(split) <> max(split) AS disputed
FROM incoming_splits
WHERE split IS NOT NULL
GROUP BY doc_id;

UPDATE document_registry AS d SET split = n.split
FROM new_splits AS n
WHERE n.doc_id = d.doc_id AND n.split IS DISTINCT FROM d.split;
