-- Finds each record's document. Reads incoming_records and key_links, and leaves
-- record_documents(record_no, doc_id, name, is_bare, ambiguous_key). doc_id is NULL for a record that has none.
CREATE OR REPLACE TEMP TABLE stored_records AS
SELECT
    r.doc_id, r.control_number, r.agency, r.entered, r.fingerprint, r.has_own_number, r.source_file,
    -- What the user's own field once matched is not undone by a chance match of 001 or 856.
    r.match_field IS NOT NULL AND $match_field IS NULL AND doc_id NOT IN (FROM bare_records) AS is_settled,
    hash(lower(t.value)) AS title_hash,
    row_number() OVER (PARTITION BY r.fingerprint ORDER BY r.doc_id) AS copy_no
FROM catalog_records AS r
LEFT JOIN (FROM confirmed_fields WHERE field = 'title' AND source = 'catalog') AS t USING (doc_id)
WHERE r.fingerprint IN (SELECT fingerprint FROM incoming_records)
    OR r.control_number IN (SELECT control_number FROM incoming_records)
    OR r.source_file = $path;

CREATE OR REPLACE TEMP TABLE record_claims AS
-- A record that we exported.
SELECT i.record_no, d.doc_id, 1 AS rank
FROM incoming_records AS i JOIN document_registry AS d ON d.record_id = try_cast(i.own_id AS UUID)
UNION ALL
-- The document that its keys name. `ingest` never takes one from another record.
SELECT record_no, target_no, 4
FROM key_links
WHERE target_no IS NOT NULL AND NOT ($creates AND target_no IN (SELECT doc_id FROM catalog_records))
UNION ALL
-- The same record again.
SELECT i.record_no, s.doc_id, CASE WHEN is_settled THEN 2 ELSE 5 END
FROM incoming_records AS i JOIN stored_records AS s USING (fingerprint, copy_no)
UNION ALL
-- A new version. Two libraries may use one number, but hardly with one title or on one day.
SELECT i.record_no, s.doc_id, CASE WHEN is_settled THEN 3 ELSE 6 END
FROM incoming_records AS i JOIN stored_records AS s USING (control_number)
WHERE i.has_own_number AND s.has_own_number AND coalesce(i.agency = s.agency, true)
    AND (coalesce(i.entered = s.entered, true) OR i.title_hash = s.title_hash)
UNION ALL
-- A new version of a record whose number is missing or shared, known by its title in the same file.
SELECT i.record_no, s.doc_id, 7
FROM (FROM incoming_records QUALIFY count(*) OVER (PARTITION BY control_number, title_hash) = 1) AS i
JOIN (
    FROM stored_records WHERE source_file = $path QUALIFY count(*) OVER (PARTITION BY control_number, title_hash) = 1
) AS s ON i.control_number IS NOT DISTINCT FROM s.control_number AND i.title_hash = s.title_hash
WHERE $creates AND i.title_hash <> hash(NULL);

CREATE OR REPLACE TEMP TABLE record_documents AS
WITH best AS (
    FROM record_claims QUALIFY rank = min(rank) OVER (PARTITION BY record_no) AND count(*) OVER (PARTITION BY record_no, rank) = 1
), matched AS (
    FROM best QUALIFY rank = min(rank) OVER (PARTITION BY doc_id) AND count(*) OVER (PARTITION BY doc_id, rank) = 1
), known AS (
    SELECT control_number FROM stored_records UNION SELECT name FROM document_registry SEMI JOIN bare_records USING (doc_id)
)
SELECT
    i.record_no,
    m.doc_id,
    coalesce(
        d.name,
        CASE WHEN i.has_own_number AND i.control_number NOT IN (SELECT name FROM document_registry) THEN i.control_number END,
        concat(coalesce(i.control_number, 'record'), '~', i.fingerprint[:10], '-' || nullif(i.copy_no, 1))
    ) AS name,
    m.doc_id IS NULL OR m.doc_id IN (FROM bare_records) AS is_bare,
    CASE
        WHEN m.doc_id IS NOT NULL THEN NULL
        WHEN l.key IS NOT NULL THEN l.key
        WHEN i.record_no IN (SELECT record_no FROM record_claims) THEN coalesce(i.control_number, i.own_id)
        WHEN NOT $creates AND NOT i.has_own_number AND i.control_number IN (FROM known) THEN i.control_number
    END AS ambiguous_key,
    i.control_number,
    i.has_own_number
FROM incoming_records AS i
LEFT JOIN matched AS m USING (record_no)
LEFT JOIN document_registry AS d ON d.doc_id = m.doc_id
LEFT JOIN key_links AS l ON l.record_no = i.record_no;

-- The documents that held a record which now belongs to another.
CREATE OR REPLACE TEMP TABLE vacated_documents AS
SELECT DISTINCT c.doc_id, c.doc_id IN (FROM bare_records) AS is_bare
FROM record_claims AS c SEMI JOIN (FROM record_documents WHERE doc_id IS NOT NULL) AS m USING (record_no)
WHERE c.rank IN (5, 6) AND c.doc_id NOT IN (SELECT doc_id FROM record_documents WHERE doc_id IS NOT NULL)
    AND c.record_no IN (SELECT record_no FROM key_links JOIN record_documents USING (record_no) WHERE target_no = doc_id);

SELECT count(doc_id), count(*) - count(doc_id) FROM record_documents;
