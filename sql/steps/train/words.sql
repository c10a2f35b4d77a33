-- The training documents' words, where every term is a word of its own.
CREATE OR REPLACE TEMP VIEW word_counts AS
SELECT doc_id, term_id AS word_id, occurrences FROM postings SEMI JOIN training USING (doc_id);

CREATE OR REPLACE TEMP VIEW word_names AS SELECT term_id AS word_id, term AS word FROM terms;
