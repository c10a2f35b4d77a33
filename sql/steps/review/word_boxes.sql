SELECT page_no, token_no, x0, y0, x1, y1 FROM page_words WHERE doc_id = $doc_id AND page_no BETWEEN $first AND $last;
