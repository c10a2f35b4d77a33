-- Stores the spooled pages in $files, and leaves changed_documents(doc_id).
-- A line that a power cut has torn is passed over, and its page stays pending.
CREATE OR REPLACE TEMP TABLE read_pages AS
SELECT p.doc_id, p.file_no, p.file_page, p.has_words AS had_words, s.*
FROM read_ndjson($files, ignore_errors = true, maximum_object_size = 140000000, hive_partitioning = false, columns = {
    fingerprint: 'VARCHAR', page_no: 'INTEGER', status: 'VARCHAR', reason: 'VARCHAR', origin: 'VARCHAR',
    text: 'VARCHAR', confidence: 'FLOAT', width: 'FLOAT', height: 'FLOAT', unit: 'VARCHAR', x_dpi: 'FLOAT',
    y_dpi: 'FLOAT', angle: 'FLOAT', language: 'VARCHAR', read_engine: 'VARCHAR', read_lang: 'VARCHAR',
    force_ocr: 'BOOLEAN',
    words: 'STRUCT(text VARCHAR, box FLOAT[], confidence FLOAT, block_no INTEGER, line_no INTEGER, char_boxes FLOAT[][],
        alternatives STRUCT(text VARCHAR, confidence FLOAT)[], font_size FLOAT, bold BOOLEAN)[]'
}) AS s
JOIN document_registry AS d USING (fingerprint)
JOIN pages AS p ON p.doc_id = d.doc_id AND p.page_no = s.page_no
-- A second reading that fails does not cost the first.
WHERE s.status <> 'failed' OR p.status IN ('pending', 'failed');

-- Two ingests may both have read a page.
DELETE FROM read_pages WHERE rowid NOT IN (
    SELECT arg_max(rowid, (status <> 'failed', rowid)) FROM read_pages GROUP BY doc_id, page_no
);

DELETE FROM page_words AS w USING read_pages AS r WHERE r.had_words AND w.doc_id = r.doc_id AND w.page_no = r.page_no;
DELETE FROM alternatives AS a USING read_pages AS r WHERE r.had_words AND a.doc_id = r.doc_id AND a.page_no = r.page_no;
DELETE FROM pages AS p USING read_pages AS r WHERE p.doc_id = r.doc_id AND p.page_no = r.page_no;

INSERT INTO pages BY NAME
SELECT * EXCLUDE (fingerprint, words, had_words), len(words) > 0 AS has_words FROM read_pages ORDER BY doc_id, page_no;

CREATE OR REPLACE TEMP VIEW read_words AS
SELECT doc_id, page_no, generate_subscripts(words, 1) AS token_no, unnest(words, max_depth := 2)
FROM (SELECT doc_id, page_no, words FROM read_pages ORDER BY doc_id, page_no);

-- Rounded numbers compress to a third.
INSERT INTO page_words
SELECT
    doc_id, page_no, token_no, text, round(confidence, 3),
    round(box[1], 1), round(box[2], 1), round(box[3], 1), round(box[4], 1), block_no, line_no,
    list_transform(char_boxes, lambda edges: list_transform(edges, lambda edge: round(edge, 1))),
    round(font_size, 1), bold
FROM read_words;

INSERT INTO alternatives
SELECT doc_id, page_no, token_no, other.text, round(other.confidence, 3)
FROM (SELECT doc_id, page_no, token_no, unnest(alternatives) AS other FROM read_words);

CREATE OR REPLACE TEMP TABLE changed_documents AS
SELECT DISTINCT doc_id FROM read_pages WHERE status <> 'failed';

UPDATE document_registry SET changed_at = make_timestamp(epoch_us(now())) WHERE doc_id IN (FROM changed_documents);
