--- One row for each document that the tagger has read.
--- revision: The document's revision in text_revisions at the time.
--- model: Checksum of the tagger's model.
--- tagged_at: When, in UTC.
--- from_text_layer: Whether its names come from a PDF's own text, and so are not misread.
CREATE TABLE IF NOT EXISTS author_taggings (
    doc_id INTEGER NOT NULL,
    revision BIGINT NOT NULL,
    model VARCHAR NOT NULL,
    from_text_layer BOOLEAN NOT NULL,
    tagged_at TIMESTAMP NOT NULL DEFAULT make_timestamp(epoch_us(now()))
);

--- The tagger trained on this archive's pages: one row, or none while the bundled model serves alone.
--- lines: The CRF that labels lines: a SHA-256 digest, then CRFsuite's format, deflated.
--- characters: The CRF that labels the characters of the authors' block, in the same form.
--- tag_set: 2-tag or 2+pos.
--- trained_on: The doc_id of each document that it learnt from.
--- trained_at: When, in UTC.
CREATE TABLE IF NOT EXISTS author_model (
    lines BLOB NOT NULL,
    characters BLOB NOT NULL,
    tag_set VARCHAR NOT NULL,
    trained_on INTEGER[] NOT NULL,
    trained_at TIMESTAMP NOT NULL DEFAULT make_timestamp(epoch_us(now()))
);
