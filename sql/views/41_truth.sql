--- The true error rates of the documents that have a transcription, beside the estimate.
--- character_error_rate: Character edits over the transcription's characters. It can exceed 1.
--- word_error_rate: Word edits over the transcription's words.
--- unordered_word_error_rate: The same with word order ignored, for forms and columns.
--- estimated_accuracy: The accuracy in document_quality.
--- characters: The length of the transcription.
--- words: The number of words in the transcription.
CREATE OR REPLACE VIEW true_error_rates AS
SELECT
    doc_id,
    q.name,
    t.character_errors / greatest(t.characters, 1) AS character_error_rate,
    t.word_errors / greatest(t.words, 1) AS word_error_rate,
    t.unordered_word_errors / greatest(t.words, 1) AS unordered_word_error_rate,
    q.accuracy AS estimated_accuracy,
    t.characters,
    t.words
FROM (FROM true_errors SEMI JOIN text_revisions USING (doc_id, revision)) AS t
JOIN document_quality AS q USING (doc_id);

--- The confusions that transcriptions show, with letter case and punctuation.
--- seen: What was read; empty where characters were lost.
--- meant: What the transcription has; empty where characters were added.
--- occurrences: How often it happened.
--- documents: In how many documents.
CREATE OR REPLACE VIEW true_confusions AS
SELECT seen, meant, sum(occurrences)::BIGINT AS occurrences, count(*) AS documents
FROM document_confusions
SEMI JOIN (FROM true_errors SEMI JOIN text_revisions USING (doc_id, revision)) AS measured USING (doc_id)
GROUP BY seen, meant;
