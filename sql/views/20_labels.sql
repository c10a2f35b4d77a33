--- The decision that stands for each document and subject: review outranks imports, then the latest wins.
--- accepted: True for an acceptance, false for a rejection.
CREATE OR REPLACE VIEW current_decisions AS
SELECT doc_id, subject_id, accepted, source, decided_at
FROM (
    SELECT doc_id, subject_id, accepted, source, decided_at FROM subject_decisions
    UNION ALL
    SELECT n.doc_id, d.subject_id, false, 'review', n.decided_at
    FROM no_subject_decisions AS n
    JOIN subject_decisions AS d ON d.doc_id = n.doc_id
    JOIN subjects AS s ON s.subject_id = d.subject_id AND s.scheme = n.scheme
)
QUALIFY row_number() OVER (
    PARTITION BY doc_id, subject_id ORDER BY source = 'review' DESC, decided_at DESC, source
) = 1;

--- The subjects that people have accepted for each document.
CREATE OR REPLACE VIEW labels AS
SELECT d.doc_id, s.subject, d.source, s.scheme, s.subject_id, d.decided_at
FROM current_decisions AS d
JOIN subjects AS s USING (subject_id)
WHERE d.accepted;

--- The documents that a model of each scheme may learn from or be tested on: those with a label, and
--- those that a reviewer found to have no subject.
CREATE OR REPLACE VIEW judged_documents AS
SELECT doc_id, scheme FROM labels UNION SELECT doc_id, scheme FROM no_subject_decisions;
