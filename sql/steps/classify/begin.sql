-- An empty table for link to fill.
CREATE OR REPLACE TEMP TABLE scored (
    doc_id INTEGER, subject_id INTEGER, score DOUBLE, probability DOUBLE, rank INTEGER, assigned BOOLEAN,
    has_words BOOLEAN
);
