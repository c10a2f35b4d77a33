--- What classify stored. predictions is its readable form.
--- model_id: The model's number in models.
--- score: The sum that explain_subject breaks into parts.
--- probability: How likely the document has the subject.
--- rank: The subject's place among the document's subjects, from 1.
--- assigned: Whether the model gives the document this subject.
--- trained_on: Whether the model learnt from this document.
CREATE TABLE IF NOT EXISTS model_predictions (
    model_id INTEGER NOT NULL,
    doc_id INTEGER NOT NULL,
    subject_id INTEGER NOT NULL,
    score DOUBLE NOT NULL,
    probability DOUBLE NOT NULL,
    rank INTEGER NOT NULL,
    assigned BOOLEAN NOT NULL,
    trained_on BOOLEAN NOT NULL
);

--- The documents that each model has classified, so that the next run scores only what is new.
--- model_id: The model's number in models.
--- revision: The revision of the text that was scored.
--- subject_id: The document's most probable subject.
--- doubt: How far the model is from settling the document, 0 to 1.
CREATE TABLE IF NOT EXISTS classified_documents (
    model_id INTEGER NOT NULL,
    doc_id INTEGER NOT NULL,
    revision BIGINT NOT NULL,
    subject_id INTEGER NOT NULL,
    doubt FLOAT NOT NULL
);

--- The documents that were taken from the review queue.
--- reason: random for the test sample; chosen for the rest, on which no score is ever reported.
--- earlier_split: The document's split before it was taken.
CREATE TABLE IF NOT EXISTS queue_choices (
    doc_id INTEGER NOT NULL,
    reason VARCHAR NOT NULL,
    earlier_split VARCHAR
);
