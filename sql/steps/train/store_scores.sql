-- Keeps the training documents' held-out scores: the five best, and every label. Reads scored.
INSERT INTO training_scores
SELECT $model_id, doc_id, subject_id, coalesce(probability, 0), rank, e.doc_id IS NOT NULL AS labelled
FROM scored
FULL JOIN (FROM examples SEMI JOIN scored USING (doc_id)) AS e USING (doc_id, subject_id)
WHERE rank <= 5 OR labelled;
