-- Stores incoming_subjects(uri, label, notation, alt_labels, broader) in a scheme.
-- Leaves defined_subjects(subject, ...) and redefined_subjects(subject_id).
CREATE OR REPLACE TEMP TABLE defined_subjects AS
WITH named AS (
    SELECT
        *,
        CASE
            WHEN uri IS NOT NULL THEN uri
            WHEN $scheme <> 'default' THEN $scheme || ':' || coalesce(notation, label)
            WHEN count(DISTINCT notation) OVER (PARTITION BY label) > 1 THEN concat_ws(' ', notation, label)
            ELSE coalesce(label, notation)
        END AS subject
    FROM incoming_subjects
), joined AS (
    -- A table may give one subject several rows, one for each alternative label or broader term.
    SELECT
        subject,
        min(uri) AS uri,
        min(label) AS label,
        min(notation) AS notation,
        list_sort(list_distinct(flatten(list(list_append(alt_labels::VARCHAR[], label))))) AS all_labels,
        list_sort(list_distinct(flatten(list(broader::VARCHAR[])))) AS broader
    FROM named
    WHERE subject IS NOT NULL
    GROUP BY subject
)
SELECT subject, uri, label, notation, list_filter(all_labels, lambda other: other <> label) AS alt_labels, broader
FROM joined;

CREATE OR REPLACE TEMP TABLE subject_updates AS
SELECT
    s.subject_id,
    s.subject,
    CASE WHEN s.scheme = 'default' THEN $scheme ELSE s.scheme END AS scheme,
    coalesce($kind, s.kind) AS kind,
    coalesce(d.label, s.label) AS label,
    coalesce(d.notation, s.notation) AS notation,
    d.uri,
    d.alt_labels,
    d.broader,
    true AS in_vocabulary
FROM subjects AS s JOIN defined_subjects AS d USING (subject)
EXCEPT
SELECT subject_id, subject, scheme, kind, label, notation, uri, alt_labels, broader, in_vocabulary FROM subjects;

CREATE OR REPLACE TEMP TABLE redefined_subjects AS
SELECT subject_id
FROM (
    SELECT subject_id, scheme, kind, label, notation FROM subject_updates
    EXCEPT SELECT subject_id, scheme, kind, label, notation FROM subjects
);

DELETE FROM subjects WHERE subject_id IN (SELECT subject_id FROM subject_updates);
INSERT INTO subjects BY NAME FROM subject_updates ORDER BY subject_id;

INSERT INTO subjects BY NAME
SELECT
    row_number() OVER (ORDER BY subject) + last_subject_id() AS subject_id,
    *,
    $scheme AS scheme,
    coalesce($kind, 'topic') AS kind,
    true AS in_vocabulary
FROM defined_subjects ANTI JOIN subjects USING (subject)
ORDER BY subject_id;

-- The names to look up next: subjects known so far only by a name, and broader terms that are not URIs.
CREATE OR REPLACE TEMP TABLE wanted_subjects AS
SELECT coalesce(uri, label) AS given FROM subjects WHERE NOT in_vocabulary AND (scheme = $scheme OR uri IS NOT NULL)
UNION
SELECT given FROM (SELECT unnest(broader) AS given FROM defined_subjects) WHERE NOT is_uri(given);

SELECT count(*) FROM defined_subjects;
