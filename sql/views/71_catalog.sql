--- The subjects that each scheme's own model has assigned, less those that a person has rejected.
--- probability: How likely the subject is right.
--- is_open: Whether no person has settled it: by accepting it or, where a document has one subject, any other.
CREATE OR REPLACE VIEW suggestions AS
SELECT
    p.doc_id, s.subject, m.model, p.probability,
    d.accepted IS NULL AND NOT (m.single_label AND j.doc_id IS NOT NULL) AS is_open,
    p.subject_id
FROM model_predictions AS p
JOIN models AS m USING (model_id)
JOIN subjects AS s USING (subject_id)
LEFT JOIN current_decisions AS d ON d.doc_id = p.doc_id AND d.subject_id = p.subject_id
LEFT JOIN judged_documents AS j ON j.doc_id = p.doc_id AND j.scheme = m.scheme
WHERE p.assigned AND m.is_current AND coalesce(d.accepted, true);

--- One row for each document, with what a catalogue would hold.
--- title: The confirmed title, or else the tagger's.
--- authors: The confirmed authors, or else the tagger's, in order.
--- confirmed_subjects: The subjects that people have accepted.
--- suggested_subjects: The subjects that the schemes' own models have assigned, less rejections, the likeliest first.
--- pages: The number of pages.
--- ocr_quality: The estimated share of characters read right; NULL where unknown.
--- title_confirmed: Whether a person, a catalogue or a table gave the title.
--- abstract: The confirmed abstract, or else the tagger's.
--- folder: The folder part of the name; empty where there is none.
CREATE OR REPLACE VIEW catalog AS
SELECT
    doc_id,
    d.name,
    d.title,
    -- Sorting each short list takes far less memory than an ordered aggregate.
    coalesce(list_transform(list_sort(a.names), lambda x: x.name), []) AS authors,
    coalesce(list_sort(l.subjects), []) AS confirmed_subjects,
    coalesce(list_transform(list_sort(s.subjects), lambda x: x.subject), []) AS suggested_subjects,
    coalesce(q.pages, 0) AS pages,
    q.accuracy AS ocr_quality,
    d.title_confirmed,
    d.abstract,
    d.record_id,
    d.split,
    d.folder,
    d.changed_at
FROM documents AS d
LEFT JOIN (SELECT doc_id, list({'place': author_no, 'name': name}) AS names FROM authors GROUP BY doc_id) AS a USING (doc_id)
LEFT JOIN (SELECT doc_id, list(subject) AS subjects FROM labels GROUP BY doc_id) AS l USING (doc_id)
LEFT JOIN (
    SELECT doc_id, list({'place': -probability, 'subject': subject}) AS subjects FROM suggestions GROUP BY doc_id
) AS s USING (doc_id)
LEFT JOIN (SELECT doc_id, count(*) AS pages, avg(accuracy) AS accuracy FROM page_quality GROUP BY doc_id) AS q USING (doc_id);

--- Damaged files that nobody has catalogued or labelled. They get no record.
CREATE OR REPLACE VIEW undescribed_documents AS
SELECT doc_id, name
FROM document_registry
ANTI JOIN catalog_records USING (doc_id)
ANTI JOIN subject_decisions USING (doc_id)
WHERE fingerprint IS NULL AND source_table IS NULL;
