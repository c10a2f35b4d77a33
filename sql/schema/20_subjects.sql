--- The subjects of every scheme.
--- kind: topic, genre or class number.
--- label: The preferred label; NULL for a URI that no vocabulary has described.
--- notation: The class number or code, if any.
--- uri: The subject's URI, if any.
--- alt_labels: Other labels for the same subject, in any language.
--- broader: The broader subjects, by name.
--- in_vocabulary: Whether a vocabulary or catalogue described it; false where only a label named it.
CREATE TABLE IF NOT EXISTS subjects (
    subject_id INTEGER NOT NULL,
    subject VARCHAR NOT NULL,
    scheme VARCHAR NOT NULL,
    kind VARCHAR NOT NULL DEFAULT 'topic',
    label VARCHAR,
    notation VARCHAR,
    uri VARCHAR,
    alt_labels VARCHAR[],
    broader VARCHAR[],
    in_vocabulary BOOLEAN NOT NULL DEFAULT false
);

--- Subjects that a vocabulary showed to be another one under a second name. Their numbers are not reused.
--- merged_into: The subject_id that took over its labels.
CREATE TABLE IF NOT EXISTS merged_subjects (
    subject_id INTEGER NOT NULL,
    merged_into INTEGER NOT NULL
);

--- What people have decided about documents' subjects. No guess of a model is ever stored here.
--- accepted: True for an acceptance, false for a rejection.
CREATE TABLE IF NOT EXISTS subject_decisions (
    doc_id INTEGER NOT NULL,
    subject_id INTEGER NOT NULL,
    accepted BOOLEAN NOT NULL,
    source VARCHAR NOT NULL,
    decided_at TIMESTAMP NOT NULL DEFAULT make_timestamp(epoch_us(now()))
);

--- Review decisions that a document has no subject of a scheme. Each outranks imports and earlier reviews.
CREATE TABLE IF NOT EXISTS no_subject_decisions (
    doc_id INTEGER NOT NULL,
    scheme VARCHAR NOT NULL,
    decided_at TIMESTAMP NOT NULL DEFAULT make_timestamp(epoch_us(now()))
);
