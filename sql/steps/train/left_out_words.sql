-- Each sampled document's words as a model trained without it would see them.
-- stays: whether the word would still pass the reductions.
CREATE OR REPLACE TEMP TABLE left_out_words AS
SELECT
    doc_id, feature_id, term_weight($weighting, c.occurrences) AS amount,
    (k.documents - 1 >= $min_df AND k.occurrences - c.occurrences >= $min_occurrences)::INTEGER AS stays
FROM word_counts AS c
SEMI JOIN sampled USING (doc_id)
JOIN kept AS k USING (word_id);

-- One row for each document and each subject that still has an example without it.
CREATE OR REPLACE TEMP VIEW left_out_pairs AS
WITH document_sizes AS (
    SELECT
        doc_id, coalesce(sum(amount * stays), 0) AS length,
        (SELECT count(*) FROM kept) - coalesce(sum(1 - stays), 0) AS vocabulary_size
    FROM sampled
    LEFT JOIN left_out_words USING (doc_id)
    GROUP BY doc_id
),
own_labels AS (SELECT doc_id, count(*) AS labels FROM examples SEMI JOIN sampled USING (doc_id) GROUP BY ALL)
SELECT
    p.*, (e.doc_id IS NOT NULL)::INTEGER AS own,
    ln(greatest(members - own, 1) / greatest((SELECT count(*) FROM examples) - labels, 1)) AS log_prior
FROM (FROM document_sizes JOIN own_labels USING (doc_id) CROSS JOIN bayes_subjects) AS p
LEFT JOIN examples AS e ON e.doc_id = p.doc_id AND e.subject_id = p.subject_id
WHERE members > own;

-- The same for each word that a document shares with a subject.
CREATE OR REPLACE TEMP VIEW left_out_counts AS
SELECT doc_id, subject_id, amount, stays, n, list_contains(own_subjects, subject_id)::INTEGER AS own
FROM (
    FROM left_out_words
    JOIN (SELECT doc_id, list(subject_id) AS own_subjects FROM examples SEMI JOIN sampled USING (doc_id) GROUP BY ALL)
    USING (doc_id)
)
JOIN bayes_counts USING (feature_id);
