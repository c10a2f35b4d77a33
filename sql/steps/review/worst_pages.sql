WITH worst AS MATERIALIZED (
    SELECT doc_id, page_no, accuracy, basis FROM page_quality WHERE accuracy < 1 ORDER BY accuracy, doc_id, page_no LIMIT $most
)
SELECT doc_id, page_no, d.name, accuracy, quality_band(accuracy) AS band, basis = 'status' AS is_unreadable, picture
FROM worst
JOIN document_registry AS d USING (doc_id)
LEFT JOIN (FROM page_pictures SEMI JOIN worst USING (doc_id)) USING (doc_id, page_no)
ORDER BY accuracy, doc_id, page_no;
