-- The first few pages with text of each document in `batch`, with their words: a title page may follow a cover sheet.
CREATE OR REPLACE TEMP TABLE opening_pages AS
SELECT doc_id, page_no, origin, row_number() OVER (PARTITION BY doc_id ORDER BY page_no) AS turn, unit, x_dpi, y_dpi, angle,
    CASE WHEN turn <= $most_pages THEN left(text, 8 * $most_words) END AS text
FROM pages
WHERE doc_id BETWEEN $first AND $last AND doc_id IN (SELECT doc_id FROM batch) AND status = 'ok' AND page_no <= 4 * $most_pages
QUALIFY turn <= $most_pages;

CREATE OR REPLACE TEMP TABLE opening_words AS
SELECT
    doc_id,
    page_no,
    list((w.text, x0, y0, x1, y1, w.confidence, block_no, line_no, char_boxes, font_size, bold, readings) ORDER BY token_no)
        AS words
FROM page_words AS w
SEMI JOIN opening_pages USING (doc_id, page_no)
LEFT JOIN (
    SELECT doc_id, page_no, token_no, list((a.text, a.confidence) ORDER BY a.confidence DESC, a.text) AS readings
    FROM alternatives AS a
    SEMI JOIN opening_pages USING (doc_id, page_no)
    WHERE doc_id BETWEEN $first AND $last
    GROUP BY ALL
) USING (doc_id, page_no, token_no)
WHERE doc_id BETWEEN $first AND $last AND token_no <= $most_words
GROUP BY ALL;

CREATE OR REPLACE TEMP TABLE openings AS
SELECT doc_id, page_no, turn, origin, (text, unit, x_dpi, y_dpi, angle, words) AS page
FROM opening_pages
LEFT JOIN opening_words USING (doc_id, page_no);
