-- The documents whose labels label_changes has altered: no other source or review had settled the matter.
CREATE OR REPLACE TEMP TABLE relabelled AS
SELECT DISTINCT c.doc_id
FROM label_changes AS c
ANTI JOIN (FROM subject_decisions WHERE source <> $source) AS d USING (doc_id, subject_id);
