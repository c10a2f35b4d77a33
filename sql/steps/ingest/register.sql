-- Carries out a plan from ocrdb/ingest/register.py: documents, their files, and a pending row for each page.
-- Leaves changed_documents(doc_id), and copies(from_id, doc_id) for the documents that inherit decisions.
CREATE OR REPLACE TEMP TABLE planned_documents AS
SELECT unnest(from_json($documents, '[{
    "doc_id": "INTEGER", "name": "VARCHAR", "fingerprint": "VARCHAR", "is_new": "BOOLEAN", "emptied": "BOOLEAN",
    "decisions_of": "INTEGER"
}]'), recursive := true);

CREATE OR REPLACE TEMP TABLE planned_files AS
SELECT unnest(from_json($files, '[{
    "doc_id": "INTEGER", "path": "VARCHAR", "sha256": "VARCHAR", "file_no": "INTEGER", "role": "VARCHAR",
    "bytes": "BIGINT", "modified_ns": "BIGINT"
}]'), recursive := true);

CREATE OR REPLACE TEMP TABLE changed_documents AS
SELECT doc_id FROM planned_documents WHERE emptied AND NOT is_new;

-- A changed file is read in the language that it had, unless another is asked for.
CREATE OR REPLACE TEMP TABLE earlier_options AS
SELECT doc_id, max(read_engine) AS read_engine, max(read_lang) AS read_lang, bool_or(force_ocr) AS force_ocr
FROM pages SEMI JOIN changed_documents USING (doc_id)
GROUP BY doc_id;

DELETE FROM pages WHERE doc_id IN (FROM changed_documents);
DELETE FROM page_words WHERE doc_id IN (FROM changed_documents);
DELETE FROM alternatives WHERE doc_id IN (FROM changed_documents);
DELETE FROM files WHERE doc_id IN (FROM changed_documents);
DELETE FROM files WHERE path IN (SELECT path FROM planned_files WHERE role <> 'ocr');
DELETE FROM files AS f USING planned_files AS p WHERE f.path = p.path AND f.doc_id = p.doc_id;
DELETE FROM files WHERE path IN (SELECT unnest(from_json($gone, '["VARCHAR"]')));
INSERT INTO files BY NAME SELECT DISTINCT * FROM planned_files ORDER BY doc_id, file_no, role DESC, path;

UPDATE document_registry AS d
SET name = p.name, fingerprint = p.fingerprint
FROM planned_documents AS p
WHERE p.doc_id = d.doc_id;

UPDATE document_registry SET changed_at = make_timestamp(epoch_us(now()))
WHERE doc_id IN (SELECT doc_id FROM planned_documents WHERE fingerprint IS NOT NULL);

INSERT INTO document_registry (doc_id, name, fingerprint, split)
SELECT p.doc_id, p.name, p.fingerprint, coalesce($split, original.split)
FROM planned_documents AS p
LEFT JOIN document_registry AS original ON original.doc_id = p.decisions_of
WHERE p.is_new
ORDER BY p.doc_id;

UPDATE archive_info SET last_doc_id = greatest(last_doc_id, (SELECT max(doc_id) FROM planned_documents));

CREATE OR REPLACE TEMP TABLE copies AS
SELECT decisions_of AS from_id, doc_id FROM planned_documents WHERE decisions_of IS NOT NULL;

INSERT INTO pages (doc_id, page_no, status, reason, file_no, file_page, read_engine, read_lang, force_ocr)
SELECT
    doc_id,
    pages_before + file_page,
    CASE WHEN failure IS NULL THEN 'pending' ELSE 'failed' END,
    coalesce(failure, 'not read yet'),
    file_no,
    file_page,
    coalesce($engine, e.read_engine, $default_engine),
    coalesce($lang, e.read_lang, $default_lang),
    $force_ocr OR coalesce(e.force_ocr, false)
FROM (
    SELECT *, unnest(range(1, pages + 1)) AS file_page
    FROM (
        SELECT unnest(from_json($parts, '[{
            "doc_id": "INTEGER", "file_no": "INTEGER", "pages_before": "INTEGER", "pages": "INTEGER", "failure": "VARCHAR"
        }]'), recursive := true)
    )
)
LEFT JOIN earlier_options AS e USING (doc_id)
ORDER BY 1, 2;
