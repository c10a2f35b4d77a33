SELECT
    d.doc_id, d.name, d.split, d.title, d.title_confirmed, d.title_confidence, d.abstract, d.folder,
    EXISTS (FROM author_taggings WHERE doc_id = $doc_id) AS is_tagged,
    q.pages, q.accuracy, quality_band(q.accuracy) AS band,
    coalesce((SELECT min(reason) FROM queue_choices WHERE doc_id = $doc_id), queue_reason(d.doc_id, d.split)) AS queue_reason,
    (
        SELECT coalesce(list({'name': name, 'confidence': confidence, 'confirmed': confirmed} ORDER BY author_no), [])
        FROM authors WHERE doc_id = $doc_id
    ) AS authors
FROM (FROM documents WHERE doc_id = $doc_id) AS d, (FROM document_quality WHERE doc_id = $doc_id) AS q;
