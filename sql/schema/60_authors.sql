--- Titles and abstracts that a person or a catalogue has confirmed: one row a document, field and source.
--- field: title or abstract.
--- value: The confirmed text.
--- source: review, catalog, or table (a table of texts, or one that the tagger was trained on), in order of rank.
CREATE TABLE IF NOT EXISTS confirmed_fields (
    doc_id INTEGER NOT NULL,
    field VARCHAR NOT NULL,
    value VARCHAR NOT NULL,
    source VARCHAR NOT NULL,
    decided_at TIMESTAMP NOT NULL DEFAULT make_timestamp(epoch_us(now()))
);

--- Titles, abstracts and affiliations that the tagger found: one row a document and field.
--- field: title, abstract or affiliations.
--- value: The text as read.
--- confidence: How likely the tagger is right, 0 to 1.
CREATE TABLE IF NOT EXISTS tagged_fields (
    doc_id INTEGER NOT NULL,
    field VARCHAR NOT NULL,
    value VARCHAR NOT NULL,
    confidence FLOAT,
    page_no INTEGER,
    x0 FLOAT,
    y0 FLOAT,
    x1 FLOAT,
    y1 FLOAT
);

--- Authors that a person or a catalogue has confirmed.
--- name: The name as given. NULL records that the document has no authors.
--- source: review, catalog, or table (a table that the tagger was trained on), in order of rank.
CREATE TABLE IF NOT EXISTS confirmed_authors (
    doc_id INTEGER NOT NULL,
    author_no INTEGER NOT NULL,
    name VARCHAR,
    family VARCHAR,
    given VARCHAR,
    source VARCHAR NOT NULL,
    decided_at TIMESTAMP NOT NULL DEFAULT make_timestamp(epoch_us(now()))
);

--- Authors that the tagger found.
--- name: The name as printed.
--- confidence: How likely the tagger is right, 0 to 1.
CREATE TABLE IF NOT EXISTS tagged_authors (
    doc_id INTEGER NOT NULL,
    author_no INTEGER NOT NULL,
    name VARCHAR NOT NULL,
    family VARCHAR,
    given VARCHAR,
    confidence FLOAT,
    page_no INTEGER,
    x0 FLOAT,
    y0 FLOAT,
    x1 FLOAT,
    y1 FLOAT
);
