CREATE OR REPLACE TEMP TABLE matches AS
SELECT doc_id, 0 AS score, false AS misread
FROM documents
WHERE contains(lower(name), lower(plain_path($query))) OR contains(lower(title), lower($query));
