--- The decision that stands for each document and subject: review outranks imports, then the latest wins.
--- accepted: True for an acceptance, false for a rejection.
CREATE OR REPLACE VIEW current_decisions AS
SELECT doc_id, subject_id, accepted, source, decided_at
FROM subject_decisions
QUALIFY row_number() OVER (
    PARTITION BY doc_id, subject_id ORDER BY source = 'review' DESC, decided_at DESC, source
) = 1;

--- The subjects that people have accepted for each document.
CREATE OR REPLACE VIEW labels AS
SELECT d.doc_id, s.subject, d.source, s.scheme, s.subject_id, d.decided_at
FROM current_decisions AS d
JOIN subjects AS s USING (subject_id)
WHERE d.accepted;

--- The documents that a model of each scheme may learn from or be tested on.
CREATE OR REPLACE VIEW judged_documents AS
SELECT DISTINCT doc_id, scheme FROM labels;
