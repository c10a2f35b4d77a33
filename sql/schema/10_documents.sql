--- One row about the archive itself.
--- format_version: The layout of this file. An ocrdb that knows only older formats refuses it.
--- definitions: Checksum of the views and macros, which are refreshed when ocrdb's own differ.
--- last_doc_id: The highest doc_id ever given, so that none is reused.
--- last_revision: The highest revision ever given in text_revisions.
CREATE TABLE IF NOT EXISTS archive_info (
    format_version INTEGER NOT NULL,
    definitions VARCHAR,
    last_doc_id INTEGER NOT NULL DEFAULT 0,
    last_revision BIGINT NOT NULL DEFAULT 0
);

--- Each document's identity. The documents view adds its title and abstract.
--- source_table: The table of texts or catalogue file that it came from; NULL for a document with files.
--- fingerprint: Checksum of the contents of its files, by which copies and changes are known.
--- added_at: When it was first ingested, in UTC.
CREATE TABLE IF NOT EXISTS document_registry (
    doc_id INTEGER NOT NULL,
    record_id UUID NOT NULL DEFAULT uuid(),
    name VARCHAR NOT NULL,
    split VARCHAR,
    source_table VARCHAR,
    fingerprint VARCHAR,
    added_at TIMESTAMP NOT NULL DEFAULT make_timestamp(epoch_us(now())),
    changed_at TIMESTAMP NOT NULL DEFAULT make_timestamp(epoch_us(now()))
);

--- The original files of each document. Byte-identical copies are rows with the same file_no.
--- role: scan (an image or PDF), text (plain text) or ocr (ALTO, hOCR, PAGE or ABBYY XML).
--- sha256: Checksum of the file's contents.
CREATE TABLE IF NOT EXISTS files (
    doc_id INTEGER NOT NULL,
    path VARCHAR NOT NULL,
    sha256 VARCHAR NOT NULL,
    file_no INTEGER NOT NULL,
    role VARCHAR NOT NULL,
    bytes BIGINT NOT NULL,
    modified_ns BIGINT NOT NULL
);

--- The tables of texts and catalogue files that were ingested whole, so that a second run skips them.
--- options: The options that the ingest was given.
--- documents: How many rows it has.
CREATE TABLE IF NOT EXISTS ingested_tables (
    path VARCHAR NOT NULL,
    bytes BIGINT NOT NULL,
    modified_ns BIGINT NOT NULL,
    options VARCHAR NOT NULL,
    documents INTEGER NOT NULL
);

--- Files that could not be read. A row goes when its file is read, or is gone at the next ingest.
--- reason: What is wrong with the file.
CREATE TABLE IF NOT EXISTS failed_files (
    path VARCHAR NOT NULL,
    reason VARCHAR NOT NULL
);

--- The trace that a removed document leaves, so that catalogues learn of the removal.
--- removed_at: When it was removed, in UTC.
CREATE TABLE IF NOT EXISTS removed_documents (
    record_id UUID NOT NULL,
    name VARCHAR NOT NULL,
    removed_at TIMESTAMP NOT NULL DEFAULT make_timestamp(epoch_us(now()))
);
