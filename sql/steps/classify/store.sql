-- Replaces the predictions of the documents in to_score with those in scored.
DELETE FROM model_predictions WHERE model_id = $model_id AND doc_id IN (SELECT doc_id FROM to_score);
DELETE FROM classified_documents WHERE model_id = $model_id AND doc_id IN (SELECT doc_id FROM to_score);

INSERT INTO model_predictions
SELECT
    $model_id, doc_id, subject_id, score, probability, rank, assigned,
    doc_id IN (SELECT doc_id FROM model_documents WHERE model_id = $model_id)
FROM scored
WHERE rank <= 10 OR assigned
ORDER BY doc_id, rank;

-- A document is in doubt where its best subject is unsure, or another comes close to being assigned.
INSERT INTO classified_documents
SELECT
    $model_id, doc_id, revision, arg_min(subject_id, rank),
    max(CASE rank WHEN 1 THEN 1 - probability ELSE least(probability, 1 - probability) END)
FROM scored
JOIN to_score USING (doc_id)
GROUP BY doc_id, revision
ORDER BY doc_id;
