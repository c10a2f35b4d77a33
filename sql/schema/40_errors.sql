--- Terms that may be misreadings, as `ocrdb errors` found them. A term is flagged at a probability of 0.5.
--- likely_word: What was probably printed: several words for run-together ones, NULL for garbage or an unknown word.
--- probability: How likely the term is a misreading. Below 0.1, only fragments of split words are kept.
--- documents: The number of documents that have the term.
--- occurrences: How often the term occurs in the archive.
--- kind: misspelling, run-together, split (a fragment of likely_word) or garbage.
--- certainty: How likely likely_word is right, if the term is an error.
--- misread: The confusions that turn likely_word into the term.
CREATE TABLE IF NOT EXISTS error_terms (
    term VARCHAR NOT NULL USING COMPRESSION uncompressed, -- every search reads them
    likely_word VARCHAR,
    probability FLOAT NOT NULL,
    documents INTEGER NOT NULL,
    occurrences BIGINT NOT NULL,
    kind VARCHAR NOT NULL,
    certainty FLOAT,
    misread STRUCT(seen VARCHAR, meant VARCHAR)[]
);

--- The characters that this archive's scanners and engines confuse, learnt without transcriptions.
--- seen: What was read, in lower case; empty where characters were lost.
--- meant: What was probably printed; empty where characters were added.
--- occurrences: How often it happened in flagged terms whose likely word has a certainty of 0.5 or more.
--- terms: In how many distinct terms.
--- example: The commonest of those terms.
CREATE TABLE IF NOT EXISTS confusions (
    seen VARCHAR NOT NULL,
    meant VARCHAR NOT NULL,
    occurrences BIGINT NOT NULL,
    terms INTEGER NOT NULL,
    example VARCHAR NOT NULL
);

--- What `ocrdb errors` counted on each page. page_quality is its readable form.
--- revision: The document's text revision. A row is ignored once the text has changed.
--- words: The number of terms that a word list could judge, repeats included.
--- error_words: How many of those are flagged.
--- characters: The number of characters other than white space.
--- wrong_characters: The expected number of misread characters among them.
CREATE TABLE IF NOT EXISTS page_errors (
    doc_id INTEGER NOT NULL,
    page_no INTEGER NOT NULL,
    revision BIGINT NOT NULL,
    words INTEGER NOT NULL,
    error_words INTEGER NOT NULL,
    characters INTEGER NOT NULL,
    wrong_characters FLOAT NOT NULL
);

--- One row about the last full run of `ocrdb errors`, from which later runs go on.
--- languages: The languages whose word lists were used.
--- words: The size of the archive, in words, at that run.
--- words_since: How many words later runs have added.
--- last_term_id: Terms up to this one have been judged.
--- confusion_model: The learnt counts of confusions, and of the characters that were open to them.
CREATE TABLE IF NOT EXISTS error_analysis (
    languages VARCHAR[] NOT NULL,
    words BIGINT NOT NULL,
    words_since BIGINT NOT NULL,
    last_term_id INTEGER NOT NULL,
    confusion_model VARCHAR NOT NULL
);

--- The user's own words, as given to the last `ocrdb errors --dictionary`. They are never errors.
CREATE TABLE IF NOT EXISTS dictionary_terms (
    term VARCHAR NOT NULL
);
