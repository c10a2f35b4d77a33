-- $doc_ids repeats the documents in shown, because a constant list lets each view skip the others.
SELECT
    d.doc_id, q.name, q.pages, q.accuracy, quality_band(q.accuracy) AS band, d.misread,
    title.value AS title, a.authors, t.subjects,
    coalesce(s.page_no, 1) AS page_no, s.snippet, s.matched, p.picture
FROM shown AS d
JOIN (FROM document_quality WHERE doc_id IN $doc_ids) AS q USING (doc_id)
LEFT JOIN snippets AS s USING (doc_id)
LEFT JOIN (FROM document_fields WHERE field = 'title' AND doc_id IN $doc_ids) AS title USING (doc_id)
LEFT JOIN (
    SELECT doc_id, list(name ORDER BY author_no) AS authors FROM authors WHERE doc_id IN $doc_ids GROUP BY doc_id
) AS a USING (doc_id)
LEFT JOIN (
    SELECT doc_id, list(
        {'caption': subject_caption(s), 'confirmed': confirmed, 'probability': probability}
        ORDER BY confirmed DESC, probability DESC, s.subject
    ) AS subjects
    FROM standing_subjects JOIN subjects AS s USING (subject_id)
    WHERE doc_id IN $doc_ids
    GROUP BY doc_id
) AS t USING (doc_id)
LEFT JOIN (FROM page_pictures WHERE doc_id IN $doc_ids) AS p ON p.doc_id = d.doc_id AND p.page_no = coalesce(s.page_no, 1)
ORDER BY d.score DESC, d.doc_id;
