--- Every term that the tokenizer has given for this archive.
CREATE TABLE IF NOT EXISTS terms (
    term_id INTEGER NOT NULL,
    term VARCHAR NOT NULL USING COMPRESSION uncompressed -- every search reads them, and unpacking costs more than comparing
);

--- The inverted index, stored in runs that are each sorted by term. term_counts is its readable form.
--- occurrences: How often the term occurs in the document.
--- tier: The size class of the row's run. Small runs are merged into larger ones as they pile up.
CREATE TABLE IF NOT EXISTS postings (
    term_id INTEGER NOT NULL,
    doc_id INTEGER NOT NULL,
    occurrences INTEGER NOT NULL,
    tier UTINYINT NOT NULL
);

--- One row for each indexed document.
--- revision: Higher than any earlier one each time the text changes, so later steps can do only what is new.
--- length: The number of terms in the document, repeats included.
CREATE TABLE IF NOT EXISTS text_revisions (
    doc_id INTEGER NOT NULL,
    revision BIGINT NOT NULL,
    length INTEGER NOT NULL
);
