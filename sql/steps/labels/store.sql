-- Replaces one source's labels in a scheme, for the documents in incoming_labels(doc_id, subject).
CREATE OR REPLACE TEMP TABLE named_labels AS
SELECT DISTINCT
    doc_id,
    subject AS given,
    regexp_matches(subject, '^(https?://|urn:)') AS is_uri,
    CASE WHEN is_uri OR $scheme = 'default' THEN subject ELSE $scheme || ':' || subject END AS name
FROM incoming_labels
WHERE subject IS NOT NULL;

INSERT INTO subjects (subject_id, subject, scheme, kind, label, uri)
SELECT
    (SELECT coalesce(max(subject_id), 0) FROM subjects) + row_number() OVER (ORDER BY name),
    name, $scheme, $kind, CASE WHEN NOT is_uri THEN given END, CASE WHEN is_uri THEN given END
FROM (SELECT DISTINCT given, is_uri, name FROM named_labels WHERE name NOT IN (SELECT subject FROM subjects));

CREATE OR REPLACE TEMP TABLE label_changes AS
WITH wanted AS (
    SELECT doc_id, subject_id FROM named_labels JOIN subjects ON subjects.subject = named_labels.name
), stored AS (
    SELECT doc_id, subject_id FROM subject_decisions JOIN subjects USING (subject_id)
    WHERE source = $source AND scheme = $scheme AND doc_id IN (SELECT doc_id FROM incoming_labels)
)
SELECT *, true AS added FROM (FROM wanted EXCEPT FROM stored)
UNION ALL
SELECT *, false FROM (FROM stored EXCEPT FROM wanted);

DELETE FROM subject_decisions AS d USING label_changes AS c
WHERE NOT c.added AND d.source = $source AND d.doc_id = c.doc_id AND d.subject_id = c.subject_id;

INSERT INTO subject_decisions (doc_id, subject_id, accepted, source)
SELECT doc_id, subject_id, true, $source FROM label_changes WHERE added ORDER BY ALL;

SELECT count(*) FILTER (added), count(*) FILTER (NOT added) FROM label_changes;
