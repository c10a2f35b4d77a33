SELECT file_no, file_page, width, height, x_dpi, y_dpi, angle
FROM pages
SEMI JOIN (FROM files WHERE doc_id = $doc_id AND role = 'scan') USING (doc_id, file_no)
WHERE doc_id = $doc_id AND page_no = $page_no;
