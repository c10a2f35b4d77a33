-- Stores batch_records, whose documents are in batch_documents(record_no, doc_id), with all that they confirm.
-- Only what differs is written. Leaves touched_documents(doc_id).
CREATE OR REPLACE TEMP VIEW batch AS
SELECT r.* REPLACE (d.doc_id AS doc_id) FROM batch_records AS r JOIN batch_documents AS d USING (record_no);

CREATE OR REPLACE TEMP TABLE record_changes AS
SELECT
    b.doc_id, b.fingerprint IS DISTINCT FROM s.fingerprint AS is_changed,
    coalesce($match_field, s.match_field) AS match_field,
    CASE WHEN $match_field IS NULL AND s.match_field IS NOT NULL THEN s.match_keys ELSE b.keys END AS match_keys
FROM batch AS b LEFT JOIN (FROM catalog_records SEMI JOIN batch_documents USING (doc_id)) AS s USING (doc_id)
WHERE b.record IS DISTINCT FROM s.record OR b.has_own_number <> s.has_own_number
    OR ($match_field IS NOT NULL AND $match_field IS DISTINCT FROM s.match_field);

DELETE FROM catalog_records WHERE doc_id IN (SELECT doc_id FROM record_changes);
INSERT INTO catalog_records
SELECT doc_id, record, control_number, agency, entered, fingerprint, match_keys, has_own_number, $path, match_field
FROM batch JOIN record_changes USING (doc_id)
ORDER BY doc_id;

CREATE OR REPLACE TEMP TABLE changed_records AS SELECT doc_id FROM record_changes WHERE is_changed;

DELETE FROM confirmed_fields WHERE source = 'catalog' AND doc_id IN (FROM changed_records);
INSERT INTO confirmed_fields (doc_id, field, value, source)
SELECT *, 'catalog'
FROM (
    SELECT doc_id, unnest(['title', 'abstract']) AS field, unnest([title, summary]) AS value
    FROM batch SEMI JOIN changed_records USING (doc_id)
)
WHERE value IS NOT NULL
ORDER BY field, doc_id;

DELETE FROM confirmed_authors WHERE source = 'catalog' AND doc_id IN (FROM changed_records);
INSERT INTO confirmed_authors (doc_id, author_no, name, family, given, source)
SELECT doc_id, generate_subscripts(names, 1), unnest(names), unnest(families), unnest(givens), 'catalog'
FROM batch SEMI JOIN changed_records USING (doc_id)
ORDER BY 1, 2;

CREATE OR REPLACE TEMP TABLE wanted_labels AS
SELECT DISTINCT doc_id, subject_id, scheme, label, form
FROM (SELECT doc_id, unnest(heading_nos) AS heading_no FROM batch) JOIN heading_subjects USING (heading_no);

CREATE OR REPLACE TEMP TABLE record_label_changes AS
WITH wanted AS (
    SELECT doc_id, subject_id FROM wanted_labels
), stored AS (
    SELECT doc_id, subject_id FROM subject_decisions JOIN subjects USING (subject_id)
    WHERE source = 'catalog' AND doc_id IN (SELECT doc_id FROM batch_documents)
        AND ($scheme IS NULL OR lower(scheme) = $scheme OR scheme IN (SELECT scheme FROM heading_subjects))
)
SELECT *, true AS added FROM (FROM wanted EXCEPT FROM stored)
UNION ALL
SELECT *, false FROM (FROM stored EXCEPT FROM wanted);

DELETE FROM subject_decisions AS d USING record_label_changes AS c
WHERE NOT c.added AND d.source = 'catalog' AND d.doc_id = c.doc_id AND d.subject_id = c.subject_id;
INSERT INTO subject_decisions (doc_id, subject_id, accepted, source)
SELECT doc_id, subject_id, true, 'catalog' FROM record_label_changes WHERE added ORDER BY ALL;

CREATE OR REPLACE TEMP TABLE touched_documents AS
FROM changed_records UNION SELECT doc_id FROM record_label_changes;

DELETE FROM catalog_headings
WHERE doc_id IN (FROM touched_documents) AND ($scheme IS NULL OR scheme IN (SELECT scheme FROM heading_subjects));
INSERT INTO catalog_headings
SELECT doc_id, scheme, label, form FROM wanted_labels SEMI JOIN touched_documents USING (doc_id)
WHERE form IS NOT NULL
ORDER BY ALL;

UPDATE document_registry SET split = $split
WHERE $split IS NOT NULL AND split IS DISTINCT FROM $split AND doc_id IN (SELECT doc_id FROM batch_documents);

SELECT
    (SELECT count(*) FROM batch_documents) - (SELECT count(*) FROM changed_records),
    (SELECT count(*) FILTER (added) FROM record_label_changes),
    (SELECT count(*) FILTER (NOT added) FROM record_label_changes),
    count(title),
    coalesce(sum(len(names)), 0)
FROM batch_records;
