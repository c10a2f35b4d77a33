--- The OAI-PMH setSpec of a subject, from its scheme and its label: lcsh:Water_quality.
CREATE OR REPLACE MACRO oai_set(scheme_name, subject_label) AS
array_to_string(
    list_transform(
        [scheme_name, subject_label], lambda part: replace(replace(url_encode(part), '%20', '_'), '%', '!')
    ),
    ':'
);
