-- All that a record says of the subjects in wanted(subject_id).
WITH named AS (
    SELECT subject_id, subject, scheme, kind, coalesce(label, notation, subject) AS label, notation
    FROM subjects SEMI JOIN wanted USING (subject_id)
), spellings AS (
    SELECT scheme, label, form, count(*) AS uses FROM catalog_headings SEMI JOIN named USING (scheme, label) GROUP BY ALL
)
SELECT subject_id, subject, scheme, kind, label, notation, form, oai_set(scheme, label)
FROM named
LEFT JOIN (SELECT scheme, label, arg_max(form, (uses, form)) AS form FROM spellings GROUP BY ALL) USING (scheme, label);
