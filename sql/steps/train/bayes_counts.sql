-- n: each word's occurrences in each subject, or with presence weighting its documents.
CREATE OR REPLACE TEMP TABLE bayes_counts AS
SELECT feature_id, subject_id, sum(term_weight($weighting, c.occurrences)) AS n
FROM word_counts AS c
JOIN kept USING (word_id)
JOIN examples USING (doc_id)
GROUP BY feature_id, subject_id;
