SELECT
    page_no, p.status, p.reason, p.text[:$characters] AS text, length(p.text) > $characters AS is_cut, p.file_no,
    pictures.picture, p.width, p.height, p.x_dpi, p.y_dpi, p.angle
FROM pages AS p
LEFT JOIN (FROM page_pictures WHERE doc_id = $doc_id) AS pictures USING (page_no)
WHERE p.doc_id = $doc_id AND page_no BETWEEN $first AND $last
ORDER BY page_no;
