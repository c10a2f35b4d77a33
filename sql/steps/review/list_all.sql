CREATE OR REPLACE TEMP TABLE matches AS SELECT doc_id, 0 AS score, false AS misread FROM document_registry;
