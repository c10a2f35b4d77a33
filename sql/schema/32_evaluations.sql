--- Every evaluation that was run. They outlive retraining, and go when their model is dropped.
--- evaluation_id: The evaluation's number; a later one has a higher number.
--- protocol: test split, K folds or leave-one-out.
--- evaluated_at: When it was run, in UTC.
--- method: The model's method at the time.
--- settings: The model's settings at the time, as JSON.
--- trained_at: When that model was trained, in UTC.
--- decided_by: The rule that assigned subjects: threshold, expected-f1 or a precision.
--- condition: The SQL condition that narrowed the scored documents, if any.
--- beta: The weight of recall in f_beta.
--- documents: The number of documents scored.
--- accuracy: The share of them whose most probable subject is right.
--- f1_at_5: The F1 of each document's five best subjects, averaged over documents.
--- ndcg: The normalised discounted cumulative gain of those five, averaged over documents.
--- calibration_error: The mean gap between probability and share right among those five, in ten bins.
--- safe_probability: The lowest probability from which 95% of the suggestions were right.
--- safe_share: The share of the true labels that those suggestions find.
CREATE TABLE IF NOT EXISTS evaluations (
    evaluation_id INTEGER NOT NULL,
    model VARCHAR NOT NULL,
    protocol VARCHAR NOT NULL,
    evaluated_at TIMESTAMP NOT NULL DEFAULT make_timestamp(epoch_us(now())),
    method VARCHAR NOT NULL,
    settings VARCHAR NOT NULL,
    trained_at TIMESTAMP NOT NULL,
    decided_by VARCHAR NOT NULL,
    condition VARCHAR,
    beta DOUBLE NOT NULL,
    documents INTEGER NOT NULL,
    accuracy DOUBLE NOT NULL,
    f1_at_5 DOUBLE NOT NULL,
    ndcg DOUBLE NOT NULL,
    calibration_error DOUBLE NOT NULL,
    safe_probability DOUBLE,
    safe_share DOUBLE NOT NULL
);

--- The contingency table of each subject in every evaluation.
--- evaluation_id: The evaluation's number in evaluations.
--- examples: The number of training documents that had the subject.
--- a: Documents that were given the subject, rightly.
--- b: Documents that were given it wrongly.
--- c: Documents that have it and were not given it.
--- d: The other documents.
CREATE TABLE IF NOT EXISTS evaluation_counts (
    evaluation_id INTEGER NOT NULL,
    subject_id INTEGER NOT NULL,
    examples INTEGER NOT NULL,
    a INTEGER NOT NULL,
    b INTEGER NOT NULL,
    c INTEGER NOT NULL,
    d INTEGER NOT NULL
);

--- The scores behind each model's latest evaluation. held_out_scores is their readable form.
--- probability: The probability; 0 for a label outside the document's ten best.
--- rank: The subject's place among the document's subjects, from 1; NULL for such a label.
--- assigned: Whether the model gave the document this subject.
--- labelled: Whether people gave it this subject.
CREATE TABLE IF NOT EXISTS evaluation_scores (
    model VARCHAR NOT NULL,
    doc_id INTEGER NOT NULL,
    subject_id INTEGER NOT NULL,
    probability DOUBLE NOT NULL,
    rank INTEGER,
    assigned BOOLEAN NOT NULL,
    labelled BOOLEAN NOT NULL
);
