--- The subjects of every scheme.
--- kind: topic, genre or class number.
--- label: The preferred label.
--- notation: The class number or code, if any.
--- uri: The subject's URI, if any.
--- alt_labels: Other labels for the same subject.
--- broader: The broader subjects, by name.
CREATE TABLE IF NOT EXISTS subjects (
    subject_id INTEGER NOT NULL,
    subject VARCHAR NOT NULL,
    scheme VARCHAR NOT NULL,
    kind VARCHAR NOT NULL DEFAULT 'topic',
    label VARCHAR,
    notation VARCHAR,
    uri VARCHAR,
    alt_labels VARCHAR[],
    broader VARCHAR[]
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
