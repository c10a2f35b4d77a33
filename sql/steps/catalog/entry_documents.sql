-- The documents in chosen(doc_id), which lie between $first and $last. The bounds let every scan skip the rest.
WITH fields AS (
    FROM document_fields WHERE doc_id BETWEEN $first AND $last
), extents AS (
    SELECT doc_id, count(*) AS pages, avg(accuracy) AS accuracy
    FROM page_quality WHERE doc_id BETWEEN $first AND $last GROUP BY doc_id
), originals AS (
    SELECT doc_id, arg_min(path, (role = 'ocr', file_no, path)) AS path
    FROM files WHERE doc_id BETWEEN $first AND $last GROUP BY doc_id
), records AS (
    SELECT doc_id, CASE WHEN $with_records THEN record END AS record, control_number, has_own_number
    FROM catalog_records WHERE doc_id BETWEEN $first AND $last
), classified AS (
    SELECT doc_id, list(model) AS models
    FROM classified_documents JOIN models USING (model_id)
    WHERE is_current AND doc_id BETWEEN $first AND $last AND $with_records
    GROUP BY doc_id
)
SELECT
    doc_id, d.record_id::VARCHAR, d.name, d.split, d.added_at, d.changed_at, originals.path,
    coalesce(extents.pages, 0), extents.accuracy,
    records.record, records.control_number, coalesce(records.has_own_number, true),
    classified.models,
    taggings.model, taggings.tagged_at::DATE,
    doc_id IN (SELECT doc_id FROM confirmed_authors WHERE source = 'review'),
    title.value, title.source, title.confidence,
    abstract.value, abstract.source, abstract.confidence
FROM (FROM document_registry SEMI JOIN chosen USING (doc_id)) AS d
LEFT JOIN originals USING (doc_id)
LEFT JOIN extents USING (doc_id)
LEFT JOIN records USING (doc_id)
LEFT JOIN classified USING (doc_id)
LEFT JOIN (FROM author_taggings WHERE doc_id BETWEEN $first AND $last) AS taggings USING (doc_id)
LEFT JOIN (FROM fields WHERE field = 'title') AS title USING (doc_id)
LEFT JOIN (FROM fields WHERE field = 'abstract') AS abstract USING (doc_id)
WHERE d.doc_id BETWEEN $first AND $last
ORDER BY doc_id;
