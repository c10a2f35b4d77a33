--- One row for every page of every document.
--- status: ok, blank, unreadable (ink but no words), pending (not read yet) or failed.
--- reason: Why the page has this status.
--- origin: The OCR engine or the format that gave the text.
--- text: The text as read, never corrected: a newline between lines, an empty line between blocks.
--- confidence: The mean confidence of its characters, 0 to 1; NULL where unknown.
--- file_page: The page's number within its file, from 1.
--- width: The original's width, in its unit.
--- height: The original's height, in its unit.
--- unit: pixel, or point for a PDF. Boxes on the page are in this unit.
--- x_dpi: Horizontal resolution.
--- y_dpi: Vertical resolution; about half the horizontal one on a standard fax.
--- angle: Clockwise degrees that stand the original upright, skew included.
--- language: The Tesseract language that it was read in.
--- has_words: Whether page_words holds its words; plain text has none.
--- read_engine: The engine that the ingest asked for, should the page need OCR.
--- read_lang: The language that the ingest asked for.
--- force_ocr: Whether the ingest asked for OCR in spite of a text layer or OCR file.
CREATE TABLE IF NOT EXISTS pages (
    doc_id INTEGER NOT NULL,
    page_no INTEGER NOT NULL,
    status VARCHAR NOT NULL,
    reason VARCHAR,
    origin VARCHAR,
    text VARCHAR NOT NULL DEFAULT '',
    confidence FLOAT,
    file_no INTEGER,
    file_page INTEGER,
    width FLOAT,
    height FLOAT,
    unit VARCHAR,
    x_dpi FLOAT,
    y_dpi FLOAT,
    angle FLOAT,
    language VARCHAR,
    has_words BOOLEAN NOT NULL DEFAULT false,
    read_engine VARCHAR,
    read_lang VARCHAR,
    force_ocr BOOLEAN
);

--- The words of pages that have a layout, with their geometry. The tokens view adds plain text.
--- text: The word as printed, with its punctuation.
--- confidence: How likely the reading is right, 0 to 1; NULL where unknown.
--- char_boxes: [x0, y0, x1, y1] for each character, where known.
--- font_size: In points, where the source states it.
--- bold: Whether the type is bold, where the source states it.
CREATE TABLE IF NOT EXISTS page_words (
    doc_id INTEGER NOT NULL,
    page_no INTEGER NOT NULL,
    token_no INTEGER NOT NULL,
    text VARCHAR NOT NULL,
    confidence FLOAT,
    x0 FLOAT,
    y0 FLOAT,
    x1 FLOAT,
    y1 FLOAT,
    block_no INTEGER,
    line_no INTEGER,
    char_boxes FLOAT[4][],
    font_size FLOAT,
    bold BOOLEAN
);

--- Second readings of doubtful words.
--- text: The other reading.
--- confidence: How likely this reading is right, 0 to 1; NULL where unknown.
CREATE TABLE IF NOT EXISTS alternatives (
    doc_id INTEGER NOT NULL,
    page_no INTEGER NOT NULL,
    token_no INTEGER NOT NULL,
    text VARCHAR NOT NULL,
    confidence FLOAT
);
