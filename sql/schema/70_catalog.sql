--- The imported MARC record of each document that has one. marc_subfields is its readable form.
--- record: The leader and the fields, parted by chr(30). A field is its tag, then its indicators and subfields.
--- control_number: The record's 001.
--- agency: The record's 003, which says whose number that is.
--- entered: The date on which the record was first made, from 008.
--- fingerprint: Checksum of the record without the fields that ocrdb guessed.
--- match_keys: What may name the record's scan: its 001 and the paths in 856, or the field that the user chose.
--- has_own_number: Whether it has an 001 that no other record in its file had.
--- source_file: The file that it was loaded from.
--- match_field: The field that the user chose to match it by, if any.
CREATE TABLE IF NOT EXISTS catalog_records (
    doc_id INTEGER NOT NULL,
    record VARCHAR NOT NULL,
    control_number VARCHAR,
    agency VARCHAR,
    entered VARCHAR,
    fingerprint VARCHAR NOT NULL,
    match_keys VARCHAR[] NOT NULL,
    has_own_number BOOLEAN NOT NULL,
    source_file VARCHAR NOT NULL,
    match_field VARCHAR
);

--- How imported records spell the subjects that are not a plain 650 or 655, so that exports spell them alike.
--- label: The subject's label.
--- form: The field's tag, indicators and subfields: a place in 651, a body in 610, coded subdivisions.
CREATE TABLE IF NOT EXISTS catalog_headings (
    doc_id INTEGER NOT NULL,
    scheme VARCHAR NOT NULL,
    label VARCHAR NOT NULL,
    form VARCHAR NOT NULL
);
