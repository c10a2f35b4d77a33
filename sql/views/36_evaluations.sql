--- The number of each model's latest evaluation.
--- evaluation_id: The evaluation's number in evaluations.
--- protocol: test split, K folds or leave-one-out.
--- beta: The weight of recall in f_beta.
CREATE OR REPLACE VIEW latest_evaluations AS
SELECT model, evaluation_id, protocol, beta
FROM evaluations
QUALIFY evaluation_id = max(evaluation_id) OVER (PARTITION BY model);

--- Each subject's contingency table and measures, in each model's latest evaluation.
--- protocol: test split, K folds or leave-one-out.
--- a: Documents that were given the subject, rightly.
--- b: Documents that were given it wrongly.
--- c: Documents that have it and were not given it.
--- d: The other documents.
--- recall: a / (a + c), which is also the accuracy rate of a class.
--- precision: a / (a + b); 0 where the subject was never assigned.
--- f1: The harmonic mean of the two.
--- examples: The number of training documents that had the subject.
--- thin: Whether fewer than five documents trained the subject or tested it, so that its scores say little.
CREATE OR REPLACE VIEW contingency AS
SELECT
    e.model, e.protocol, s.subject, a, b, c, d, a / greatest(a + c, 1) AS recall,
    a / greatest(a + b, 1) AS "precision", f_measure(a, b, c) AS f1, examples, least(examples, a + c) < 5 AS thin
FROM evaluation_counts
JOIN latest_evaluations AS e USING (evaluation_id)
JOIN subjects AS s USING (subject_id);

--- The averaged measures of every evaluation, such as those before and after retraining.
--- evaluation_id: The evaluation's number in evaluations.
--- protocol: test split, K folds or leave-one-out.
--- averaging: micro (the subjects' tables summed) or macro (the subjects' measures averaged).
--- recall: The share of the true labels that were assigned.
--- precision: The share of the assignments that were right.
--- f1: The F-measure with recall and precision weighted equally.
--- f_beta: The F-measure with the evaluation's beta.
CREATE OR REPLACE VIEW effectiveness_history AS
WITH tables AS (
    SELECT evaluation_id, 'micro' AS averaging, sum(a) AS a, sum(b) AS b, sum(c) AS c
    FROM evaluation_counts
    GROUP BY ALL
    UNION ALL
    SELECT evaluation_id, 'macro', a, b, c FROM evaluation_counts
)
SELECT
    evaluation_id, model, protocol, averaging, avg(a / greatest(a + c, 1)) AS recall,
    avg(a / greatest(a + b, 1)) AS "precision", avg(f_measure(a, b, c)) AS f1,
    avg(f_measure(a, b, c, beta := e.beta)) AS f_beta
FROM tables
JOIN evaluations AS e USING (evaluation_id)
GROUP BY ALL;

--- The averaged measures of each model's latest evaluation.
--- protocol: test split, K folds or leave-one-out.
--- averaging: micro (the subjects' tables summed) or macro (the subjects' measures averaged).
--- recall: The share of the true labels that were assigned.
--- precision: The share of the assignments that were right.
--- f1: The F-measure with recall and precision weighted equally.
--- f_beta: The F-measure with the evaluation's beta.
CREATE OR REPLACE VIEW effectiveness AS
SELECT * EXCLUDE (evaluation_id)
FROM effectiveness_history
WHERE evaluation_id IN (SELECT evaluation_id FROM latest_evaluations);

--- What each model's latest evaluation gave its held-out documents: the ten best, the assigned and the labels.
--- probability: The probability; 0 for a label outside the document's ten best.
--- rank: The subject's place among the document's subjects, from 1; NULL for such a label.
--- assigned: Whether the model gave the document this subject.
--- labelled: Whether people gave it this subject.
CREATE OR REPLACE VIEW held_out_scores AS
SELECT e.model, e.doc_id, s.subject, e.probability, e.rank, e.assigned, e.labelled
FROM evaluation_scores AS e
JOIN subjects AS s USING (subject_id);

--- Precision against recall in each model's latest evaluation, at each hundredth of probability.
--- threshold: Suggestions at this probability or more are taken.
--- precision: The share of them that are right.
--- recall: The share of the true labels that they find.
CREATE OR REPLACE VIEW precision_recall AS
WITH steps AS (
    SELECT model, floor(probability * 100) / 100 AS threshold, count(*) AS suggestions, count_if(labelled) AS hits
    FROM evaluation_scores
    GROUP BY ALL
)
SELECT
    model, threshold, sum(hits) OVER above / sum(suggestions) OVER above AS "precision",
    sum(hits) OVER above / sum(hits) OVER (PARTITION BY model) AS recall
FROM steps
WINDOW above AS (PARTITION BY model ORDER BY threshold DESC)
QUALIFY threshold > 0;

--- Probability against share right in each model's latest evaluation, over each document's five best.
--- bin: The tenth of the range of probabilities, from 0.
--- probability: The mean probability of the bin's suggestions.
--- share_right: The share of them that are right.
--- suggestions: Their number.
CREATE OR REPLACE VIEW calibration_bins AS
SELECT
    model, least(floor(e.probability * 10), 9)::INTEGER AS bin, avg(e.probability) AS probability,
    avg(labelled::INTEGER) AS share_right, count(*) AS suggestions
FROM evaluation_scores AS e
WHERE rank <= 5
GROUP BY ALL;
