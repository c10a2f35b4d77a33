--- Each document measured against its transcription by `ocrdb errors --truth`. true_error_rates gives the rates.
--- revision: The document's text revision. A row is ignored once the text has changed.
--- characters: The length of the transcription, with each run of white space as one space.
--- character_errors: The edit distance from the transcription to the text, in characters.
--- words: The number of words in the transcription.
--- word_errors: The edit distance in words.
--- unordered_word_errors: Missing words or surplus words, whichever are more, wherever they stand.
CREATE TABLE IF NOT EXISTS true_errors (
    doc_id INTEGER NOT NULL,
    revision BIGINT NOT NULL,
    characters INTEGER NOT NULL,
    character_errors INTEGER NOT NULL,
    words INTEGER NOT NULL,
    word_errors INTEGER NOT NULL,
    unordered_word_errors INTEGER NOT NULL
);

--- The confusions found by aligning each document with its transcription. true_confusions sums them.
--- seen: What was read; empty where characters were lost.
--- meant: What the transcription has; empty where characters were added.
--- occurrences: How often it happened in the document.
CREATE TABLE IF NOT EXISTS document_confusions (
    doc_id INTEGER NOT NULL,
    seen VARCHAR NOT NULL,
    meant VARCHAR NOT NULL,
    occurrences INTEGER NOT NULL
);
