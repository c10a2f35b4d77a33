-- The examples to learn from. Reads training(doc_id, length, lot).
CREATE OR REPLACE TEMP TABLE examples AS FROM scheme_labels SEMI JOIN training USING (doc_id);

CREATE OR REPLACE TEMP TABLE subject_sizes AS
SELECT subject_id, count(*) AS members FROM examples GROUP BY ALL;

SELECT
    (SELECT count(*) FROM training) AS documents,
    count(DISTINCT doc_id) AS with_labels,
    count(*) AS labels,
    (SELECT count(*) FROM subject_sizes) AS subjects
FROM examples;
