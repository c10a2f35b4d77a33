--- Every word of every page as printed, in reading order. Words of plain text have no box.
--- text: The word as printed, with its punctuation.
--- confidence: How likely the reading is right, 0 to 1; NULL where unknown.
CREATE OR REPLACE VIEW tokens AS
SELECT doc_id, page_no, token_no, text, confidence, x0, y0, x1, y1, block_no, line_no
FROM page_words
UNION ALL
SELECT doc_id, page_no, generate_subscripts(words, 1)::INTEGER, unnest(words), NULL, NULL, NULL, NULL, NULL, NULL, NULL
FROM (SELECT doc_id, page_no, regexp_extract_all(text, '\S+') AS words FROM pages WHERE NOT has_words);

--- How often each term occurs in each document.
--- occurrences: How often the term occurs in the document.
CREATE OR REPLACE VIEW term_counts AS
SELECT p.doc_id, t.term, p.occurrences
FROM postings AS p
JOIN terms AS t USING (term_id);
