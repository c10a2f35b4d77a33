-- Characters' boxes are needed only in scripts without spaces, where a word can fill a line.
SELECT page_no, token_no, [x0, y0, x1, y1], CASE WHEN regexp_matches(text, '[' || unspaced_scripts() || ']') THEN char_boxes END
FROM page_words
WHERE doc_id = $doc_id AND page_no BETWEEN $first AND $last;
