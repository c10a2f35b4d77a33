-- Replaces one source's labels in a scheme, for the documents in incoming_labels(doc_id, subject), whose
-- names are resolved in subject_matches. Leaves label_changes(doc_id, subject_id, added).

-- A URI that was first met with no scheme moves to the first scheme that is named for it.
UPDATE subjects SET scheme = $scheme
WHERE scheme = 'default' AND $scheme <> 'default' AND uri IS NOT NULL
    AND subject_id IN (SELECT subject_id FROM subject_matches);

CREATE OR REPLACE TEMP TABLE label_changes AS
WITH wanted AS (
    SELECT doc_id, subject_id FROM incoming_labels JOIN subject_matches ON given = subject
), stored AS (
    SELECT doc_id, subject_id FROM subject_decisions
    WHERE source = $source AND doc_id IN (SELECT doc_id FROM incoming_labels)
), schemes AS (
    SELECT $scheme AS scheme
    UNION
    SELECT scheme FROM subjects WHERE $scheme = 'default' AND subject_id IN (SELECT subject_id FROM subject_matches)
)
SELECT *, true AS added FROM (FROM wanted EXCEPT FROM stored)
UNION ALL
SELECT *, false FROM (FROM stored EXCEPT FROM wanted)
WHERE subject_id IN (SELECT subject_id FROM subjects WHERE scheme IN (FROM schemes));

DELETE FROM subject_decisions AS d USING label_changes AS c
WHERE NOT c.added AND d.source = $source AND d.doc_id = c.doc_id AND d.subject_id = c.subject_id;

INSERT INTO subject_decisions (doc_id, subject_id, accepted, source)
SELECT doc_id, subject_id, true, $source FROM label_changes WHERE added ORDER BY ALL;

SELECT count(*) FILTER (added), count(*) FILTER (NOT added) FROM label_changes;
