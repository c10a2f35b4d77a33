--- The words that each model kept, and how many of its training documents have them.
--- documents: The number of training documents that have the term.
CREATE OR REPLACE VIEW document_frequencies AS
SELECT m.model, f.term, f.documents
FROM model_features AS f
JOIN models AS m USING (model_id)
WHERE f.kind = 'word';

--- Every document's lrc weights over the words that a model kept, with the training set's N and n.
--- weight: (1 + ln occurrences) * ln(N / n), scaled so that the document's weights have unit length.
CREATE OR REPLACE VIEW lrc_weights AS
WITH kept AS (
    SELECT m.model, t.term_id, f.term, inverse_frequency(m.documents, f.documents) AS idf
    FROM (terms AS t CROSS JOIN models AS m)
    LEFT JOIN model_folds AS fold ON fold.model_id = m.model_id AND fold.term = t.term
    JOIN model_features AS f
        ON f.model_id = m.model_id AND f.term = word_form(coalesce(fold.likely_word, t.term), m.stemmed)
    WHERE f.kind = 'word'
),
weighted AS (
    SELECT model, doc_id, term, term_weight('log', sum(occurrences)) * idf AS weight
    FROM postings
    JOIN kept USING (term_id)
    GROUP BY model, doc_id, term, idf
)
SELECT model, doc_id, term,
    weight / greatest(sqrt(sum(weight * weight) OVER (PARTITION BY model, doc_id)), 1e-30) AS weight
FROM weighted;

--- What each feature adds to each subject's score. Filter on kind = 'word' for readable terms.
--- term: A word or stem; #gram for characters of an unknown word; ^word or ~shape for the opening.
--- weight: What one unit of the feature adds to the score.
--- kind: word, label (a word that only a subject's label keeps), gram or opening.
CREATE OR REPLACE VIEW prototypes AS
SELECT m.model, s.subject, f.term, w.weight, f.kind
FROM model_weights AS w
JOIN model_features AS f USING (model_id, feature_id)
JOIN models AS m USING (model_id)
JOIN subjects AS s USING (subject_id)
WHERE w.weight <> 0;

--- How each subject's score becomes a probability and a decision.
--- a: The link's offset: a + b * score is the log-odds.
--- b: The link's slope.
--- threshold: The subject is assigned at this probability or more, unless each document has one subject.
--- intercept: The score of an empty document.
--- examples: The number of training documents that have the subject.
CREATE OR REPLACE VIEW calibrations AS
SELECT m.model, s.subject, c.a, c.b, c.threshold, c.intercept, c.examples
FROM model_subjects AS c
JOIN models AS m USING (model_id)
JOIN subjects AS s USING (subject_id);

--- Each document's ten best subjects and all that are assigned, as of the last classify.
--- probability: How likely the document has the subject.
--- assigned: Whether the model gives the document this subject.
--- trained_on: Whether the model learnt from this document, which makes the probability too sure.
--- score: The sum that explain_subject breaks into parts.
--- rank: The subject's place among the document's subjects, from 1.
CREATE OR REPLACE VIEW predictions AS
SELECT m.model, p.doc_id, s.subject, p.probability, p.assigned, p.trained_on, p.score, p.rank, p.subject_id
FROM model_predictions AS p
JOIN models AS m USING (model_id)
JOIN subjects AS s USING (subject_id);
