--- Whether a subject's name is a URI.
CREATE OR REPLACE MACRO is_uri(given_name) AS
    regexp_matches(given_name, '^(?i:[a-z][a-z0-9+.-]*://|urn:|info:)\S+$');

--- A subject's name without what people vary: letter case, widths, a final period, a decimal comma,
--- and http or https.
CREATE OR REPLACE MACRO subject_key(given_name) AS coalesce(
    nullif(rtrim(replace(replace(
        CASE WHEN strlen(given_name) = length(given_name) THEN lower(given_name) ELSE fold_text(given_name) END,
        'https://', 'http://'
    ), ',', '.'), './ '), ''),
    given_name
);

--- Every name by which a subject can be given.
--- name: Its URI or name in subjects, its preferred label, its notation or an alternative label.
--- priority: 1 to 4, in that order. Where a name fits several subjects, the lowest wins.
--- in_vocabulary: Whether a vocabulary or catalogue described the subject.
CREATE OR REPLACE VIEW subject_names AS
SELECT subject_id, scheme, subject AS name, 1 AS priority, in_vocabulary
FROM subjects WHERE subject IS DISTINCT FROM label
UNION ALL
SELECT subject_id, scheme, label, 2, in_vocabulary FROM subjects WHERE label IS NOT NULL
UNION ALL
SELECT subject_id, scheme, notation, 3, in_vocabulary FROM subjects WHERE notation IS NOT NULL
UNION ALL
SELECT subject_id, scheme, unnest(alt_labels), 4, in_vocabulary FROM subjects;

--- The highest subject_id that a model may refer to. New subjects are numbered above it.
CREATE OR REPLACE MACRO last_subject_id() AS (
    SELECT coalesce(max(subject_id), 0)
    FROM (SELECT subject_id FROM subjects UNION ALL SELECT subject_id FROM merged_subjects)
);
