--- One row a trained model. The model named after its scheme is the one that classify and exports use.
--- method: linear, rocchio, bayes or bernoulli.
--- settings: The options that it was trained with, as JSON.
--- trained_at: When it was trained, in UTC.
--- is_current: Whether it is its scheme's own model; any other is an experiment.
--- documents: The number of documents that it learnt from.
--- single_label: Whether each of them had exactly one subject.
--- weighting: What a term's occurrences count for: log (1 + ln, then unit length), count or presence.
--- stemmed: Whether words are cut to their stems.
--- link: How scores become probabilities: logistic or softmax.
--- assign_best: Whether a document's best subject is assigned whatever its probability.
--- cutoff: The probability that classify --precision chose. It overrides the thresholds and assign_best.
--- decided_by: The rule behind the stored predictions; NULL until classify has run with this training.
--- model_id: The model's number, which retraining keeps.
CREATE TABLE IF NOT EXISTS models (
    model VARCHAR NOT NULL,
    scheme VARCHAR NOT NULL,
    method VARCHAR NOT NULL,
    settings VARCHAR NOT NULL,
    trained_at TIMESTAMP NOT NULL DEFAULT make_timestamp(epoch_us(now())),
    is_current BOOLEAN NOT NULL,
    documents INTEGER NOT NULL,
    single_label BOOLEAN NOT NULL,
    weighting VARCHAR NOT NULL,
    stemmed BOOLEAN NOT NULL,
    link VARCHAR NOT NULL,
    assign_best BOOLEAN NOT NULL,
    cutoff DOUBLE,
    decided_by VARCHAR,
    model_id INTEGER NOT NULL
);

--- The documents that each model was given to learn from.
--- model_id: The model's number in models.
CREATE TABLE IF NOT EXISTS model_documents (
    model_id INTEGER NOT NULL,
    doc_id INTEGER NOT NULL
);

--- The misreadings that a model counts as their likely words, learnt from its training documents.
--- model_id: The model's number in models.
--- likely_word: The word that the term is counted as.
CREATE TABLE IF NOT EXISTS model_folds (
    model_id INTEGER NOT NULL,
    term VARCHAR NOT NULL,
    likely_word VARCHAR NOT NULL
);

--- All that a model looks for in a document.
--- model_id: The model's number in models.
--- feature_id: The feature's number in its model, from 0.
--- term: A word or stem; #gram for characters of an unknown word; ^word or ~shape for the opening.
--- kind: word, label (a word that only a subject's label keeps), gram or opening.
--- documents: The number of training documents that have it; an upper bound for a gram.
--- scale: What its weighted occurrences are multiplied by, such as ln(N / n).
CREATE TABLE IF NOT EXISTS model_features (
    model_id INTEGER NOT NULL,
    feature_id INTEGER NOT NULL,
    term VARCHAR NOT NULL,
    kind VARCHAR NOT NULL,
    documents INTEGER NOT NULL,
    scale DOUBLE NOT NULL
);

--- The sparse weights of every model, sorted by feature. prototypes is their readable form.
--- model_id: The model's number in models.
--- feature_id: The feature's number in model_features.
--- weight: What one unit of the feature adds to the subject's score.
--- centroid: The feature's weight in the subject's average document, by which familiarity is judged.
--- label_share: The share of the subject's own label that this word makes up.
CREATE TABLE IF NOT EXISTS model_weights (
    model_id INTEGER NOT NULL,
    feature_id INTEGER NOT NULL,
    subject_id INTEGER NOT NULL,
    weight DOUBLE NOT NULL,
    centroid FLOAT NOT NULL DEFAULT 0,
    label_share FLOAT NOT NULL DEFAULT 0
);

--- The subjects that each model can suggest, with all of their parameters but the weights.
--- model_id: The model's number in models.
--- examples: The number of training documents that have the subject.
--- intercept: The score of an empty document.
--- per_term: What each known term adds to the score, whichever it is (naive Bayes).
--- label_weight: What the score gains where the document has every word of the label; pro rata for some.
--- whole_label_weight: What it gains besides, only where the document has every word.
--- a: The link's offset: a + b * score is the log-odds.
--- b: The link's slope.
--- threshold: The subject is assigned at this probability or more.
--- familiar_similarity: A document less similar to the centroid than this stays under probability 0.8.
--- familiar_score: So does a document with a lower score than this.
CREATE TABLE IF NOT EXISTS model_subjects (
    model_id INTEGER NOT NULL,
    subject_id INTEGER NOT NULL,
    examples INTEGER NOT NULL,
    intercept DOUBLE NOT NULL DEFAULT 0,
    per_term DOUBLE NOT NULL DEFAULT 0,
    label_weight DOUBLE NOT NULL DEFAULT 0,
    whole_label_weight DOUBLE NOT NULL DEFAULT 0,
    a DOUBLE NOT NULL DEFAULT 0,
    b DOUBLE NOT NULL DEFAULT 1,
    threshold DOUBLE NOT NULL DEFAULT 0.5,
    familiar_similarity DOUBLE,
    familiar_score DOUBLE
);

--- Training documents scored as if the model had not seen them: their five best subjects, and their labels.
--- model_id: The model's number in models.
--- probability: The probability, out of fold or with the document left out.
--- rank: The subject's place among the document's subjects, from 1; NULL where far down.
--- labelled: Whether the document had this label.
CREATE TABLE IF NOT EXISTS training_scores (
    model_id INTEGER NOT NULL,
    doc_id INTEGER NOT NULL,
    subject_id INTEGER NOT NULL,
    probability DOUBLE NOT NULL,
    rank INTEGER,
    labelled BOOLEAN NOT NULL
);
