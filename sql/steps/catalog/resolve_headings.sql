-- Finds or makes the subject of each heading that a record with a document has.
-- Reads incoming_headings(heading_no, scheme, kind, label, uri, form, uses); leaves heading_subjects(heading_no, subject_id).
CREATE OR REPLACE TEMP MACRO heading_key(label, kind) AS
CASE WHEN kind = 'class number' THEN lower(label) ELSE trim(regexp_replace(lower(label), '[^\pL\pM\pN+#]+', ' ', 'g')) END;

CREATE OR REPLACE TEMP MACRO uri_key(uri) AS regexp_replace(uri, '^https?://', '');

-- A heading with no $0 is the same subject as that heading with one, anywhere in the file.
CREATE OR REPLACE TEMP TABLE keyed_headings AS
WITH keyed AS (
    SELECT *, heading_key(label, kind) AS key FROM incoming_headings
), usual AS (
    SELECT scheme, key, arg_max(uri, (uses, uri)) AS usual_uri FROM keyed GROUP BY ALL
)
SELECT
    k.* REPLACE (coalesce(k.uri, usual_uri) AS uri),
    uri_key(coalesce(k.uri, usual_uri)) IS NOT DISTINCT FROM uri_key(usual_uri) AS is_usual,
    heading_no IN (
        SELECT unnest(heading_nos) FROM spooled_records
        WHERE record_no IN (SELECT record_no FROM record_documents WHERE $creates OR doc_id IS NOT NULL)
    ) AS is_used
FROM keyed AS k JOIN usual USING (scheme, key);

CREATE OR REPLACE TEMP TABLE known_headings AS
WITH names AS (
    SELECT subject_id, scheme, kind, uri, label AS name, 1 AS rank FROM subjects
    UNION ALL SELECT subject_id, scheme, 'class number', uri, notation, 2 FROM subjects WHERE notation IS NOT NULL
    UNION ALL SELECT subject_id, scheme, kind, uri, unnest(alt_labels), 3 FROM subjects
), keys AS (
    SELECT subject_id, lower(scheme) AS scheme, uri, rank, unnest(list_distinct([heading_key(name, kind), lower(name)])) AS key
    FROM names
), fits AS (
    SELECT h.heading_no, s.subject_id, 0 AS rank FROM keyed_headings AS h JOIN subjects AS s ON uri_key(s.uri) = uri_key(h.uri)
    UNION ALL
    SELECT h.heading_no, k.subject_id, k.rank
    FROM keyed_headings AS h JOIN keys AS k USING (scheme, key)
    WHERE h.uri IS NULL OR (k.uri IS NULL AND h.is_usual AND k.rank < 3)
    UNION ALL
    -- The default scheme has no name in MARC, so its subjects come back as free or local terms.
    SELECT h.heading_no, k.subject_id, k.rank - 0.5
    FROM keyed_headings AS h JOIN keys AS k USING (key)
    WHERE h.scheme IN ('keywords', 'local') AND k.scheme = 'default' AND k.rank < 3 AND h.uri IS NULL
)
SELECT heading_no, arg_min(subject_id, (rank, subject_id)) AS subject_id FROM fits GROUP BY heading_no;

-- A subject known so far only by its label, or only by its URI, gains the other.
CREATE OR REPLACE TEMP TABLE completed_subjects AS
SELECT subject_id, coalesce(s.uri, arg_max(h.uri, (h.uses, h.uri))) AS uri, coalesce(s.label, arg_max(h.label, (h.uses, h.label))) AS label
FROM known_headings JOIN keyed_headings AS h USING (heading_no) JOIN subjects AS s USING (subject_id)
WHERE (s.uri IS NULL AND uri_key(h.uri) NOT IN (SELECT uri_key(uri) FROM subjects WHERE uri IS NOT NULL) AND h.uri IS NOT NULL)
    OR s.label IS NULL
GROUP BY subject_id, s.uri, s.label;

DELETE FROM completed_subjects
WHERE subject_id NOT IN (SELECT min(subject_id) FROM completed_subjects GROUP BY coalesce(uri_key(uri), label));

UPDATE subjects AS s SET uri = c.uri, subject = coalesce(c.uri, s.subject), label = c.label
FROM completed_subjects AS c WHERE s.subject_id = c.subject_id;

-- The documents to whose records we add such a subject.
CREATE OR REPLACE TEMP TABLE respelled_documents AS
SELECT doc_id FROM subject_decisions SEMI JOIN completed_subjects USING (subject_id) WHERE accepted AND source <> 'catalog'
UNION
SELECT doc_id FROM model_predictions SEMI JOIN completed_subjects USING (subject_id) WHERE assigned AND NOT trained_on;

CREATE OR REPLACE TEMP TABLE new_headings AS
SELECT
    *,
    last_subject_id() + dense_rank() OVER (ORDER BY coalesce(uri_key(uri), scheme || ':' || key)) AS subject_id
FROM keyed_headings ANTI JOIN known_headings USING (heading_no)
WHERE is_used;

INSERT INTO subjects (subject_id, subject, scheme, kind, label, notation, uri)
SELECT
    subject_id,
    coalesce(uri, CASE WHEN scheme = 'default' THEN label ELSE scheme || ':' || label END),
    scheme, kind, label, CASE WHEN kind = 'class number' THEN label END, uri
FROM new_headings
QUALIFY row_number() OVER (PARTITION BY subject_id ORDER BY uses DESC, heading_no) = 1
ORDER BY subject_id;

CREATE OR REPLACE TEMP TABLE heading_subjects AS
SELECT heading_no, subject_id, s.scheme, s.label, h.form
FROM (FROM known_headings UNION ALL SELECT heading_no, subject_id FROM new_headings)
JOIN subjects AS s USING (subject_id)
JOIN incoming_headings AS h USING (heading_no);
