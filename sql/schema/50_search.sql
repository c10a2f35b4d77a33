--- Published words of the archive's languages. Search never takes one for a misreading of a similar word.
--- language: The list's language, as Tesseract names it.
--- word: A word of that language, as the tokenizer gives it.
CREATE TABLE IF NOT EXISTS listed_words (
    language VARCHAR NOT NULL,
    word VARCHAR NOT NULL USING COMPRESSION uncompressed -- every search reads them
);

--- The index of alternatives: terms that the OCR engine thought possible where it wrote another.
--- term: The term in the second reading.
--- read_as: The terms of the word in the page's text, with spaces between.
--- confidence: How likely the second reading is right; NULL where unknown.
CREATE TABLE IF NOT EXISTS alternative_terms (
    term VARCHAR NOT NULL,
    doc_id INTEGER NOT NULL,
    read_as VARCHAR NOT NULL,
    confidence FLOAT
);
