--- A fixed place between 0 and 1 for each document, which spreads neighbours far apart.
CREATE OR REPLACE MACRO shuffled(document) AS (document::BIGINT * 2654435761 % 4294967296) / 4294967296;

--- Why the queue would offer a document: random for the fifth that is kept for testing, otherwise chosen.
CREATE OR REPLACE MACRO queue_reason(document, its_split) AS
    CASE WHEN coalesce(its_split = 'test', shuffled(document) < 0.2) THEN 'random' ELSE 'chosen' END;

--- The next documents to label in a scheme: those that teach its model most, and every fifth one at random.
--- reason: chosen, or random for the test sample.
--- doubt: How far the model is from settling the document, 0 to 1; NULL where it has not seen it.
--- place: The document's place in the queue, from 1.
CREATE OR REPLACE MACRO review_queue(scheme := 'default', size := 100) AS TABLE
WITH asked AS (SELECT scheme::VARCHAR AS scheme_name),
decided AS MATERIALIZED (
    SELECT d.doc_id
    FROM subject_decisions AS d
    JOIN subjects AS s ON s.subject_id = d.subject_id
    JOIN asked ON s.scheme = asked.scheme_name
    UNION ALL
    SELECT n.doc_id FROM no_subject_decisions AS n JOIN asked ON n.scheme = asked.scheme_name
),
waiting AS MATERIALIZED (
    SELECT d.doc_id, queue_reason(d.doc_id, d.split) AS reason, c.subject_id, c.doubt, r.length = 0 AS is_blank
    FROM document_registry AS d
    JOIN text_revisions AS r ON r.doc_id = d.doc_id
    LEFT JOIN (
        SELECT c.* FROM classified_documents AS c JOIN models AS m USING (model_id)
        JOIN asked ON m.is_current AND m.scheme = asked.scheme_name
    ) AS c ON c.doc_id = d.doc_id
    ANTI JOIN decided ON decided.doc_id = d.doc_id
),
heads AS (
    (
        SELECT doc_id, reason, doubt, is_blank, shuffled(doc_id) - coalesce(doubt, 0) * 1e6 AS turn
        FROM waiting WHERE reason = 'chosen' ORDER BY is_blank, turn LIMIT size
    )
    UNION ALL
    (
        SELECT doc_id, reason, doubt, false, shuffled(doc_id) AS turn
        FROM waiting WHERE reason = 'random' ORDER BY turn LIMIT size
    )
),
-- Counting on from the documents already done keeps the order as decisions come in.
done AS (SELECT reason, count(*) AS taken FROM queue_choices SEMI JOIN decided USING (doc_id) GROUP BY ALL),
dealt AS (
    SELECT doc_id, reason, doubt,
        (row_number() OVER (PARTITION BY reason ORDER BY is_blank, turn) + coalesce(taken, 0))
            * CASE reason WHEN 'random' THEN 4 ELSE 1 END AS slot
    FROM heads
    LEFT JOIN done USING (reason)
)
SELECT doc_id, d.name, reason, doubt, row_number() OVER (ORDER BY slot, reason) AS place
FROM dealt
JOIN document_registry AS d USING (doc_id)
ORDER BY place
LIMIT size;

--- The unlabelled documents that each model would learn most from, most doubtful first.
--- subject: The model's best guess.
--- doubt: How far the model is from settling the document, 0 to 1.
CREATE OR REPLACE VIEW documents_to_label AS
SELECT m.model, c.doc_id, d.name, s.subject, c.doubt
FROM classified_documents AS c
JOIN models AS m USING (model_id)
JOIN document_registry AS d USING (doc_id)
JOIN subjects AS s USING (subject_id)
ANTI JOIN judged_documents AS j ON j.doc_id = c.doc_id AND j.scheme = m.scheme
WHERE d.split IS DISTINCT FROM 'test'
ORDER BY m.model, c.doubt DESC, c.doc_id;

--- Labels that are probably wrong, by scores that the model gave without having seen the document.
--- subject: The label in doubt.
--- probability: The probability that the model gave it.
--- likelier_subject: The most probable subject that the document lacks.
--- likelier_probability: Its probability.
CREATE OR REPLACE VIEW doubtful_labels AS
WITH rivals AS (
    SELECT model_id, doc_id, arg_min(subject_id, rank) AS rival_id, max(probability) AS likelier_probability
    FROM training_scores
    WHERE NOT labelled
    GROUP BY ALL
)
SELECT m.model, t.doc_id, d.name, l.subject, t.probability, rival.subject AS likelier_subject, likelier_probability
FROM training_scores AS t
JOIN models AS m USING (model_id)
JOIN rivals USING (model_id, doc_id)
JOIN labels AS l USING (doc_id, subject_id)
JOIN document_registry AS d USING (doc_id)
JOIN subjects AS rival ON rival.subject_id = rival_id
WHERE t.labelled AND t.probability < 0.2 AND likelier_probability > 0.5
ORDER BY m.model, likelier_probability - t.probability DESC, t.doc_id;
