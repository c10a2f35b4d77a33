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

-- A document is most in doubt where a subject has even odds. One that fits no subject comes next: it may
-- bring a new subject, but a queue of only such oddities teaches less than a random sample.
INSERT INTO classified_documents
SELECT
    $model_id, doc_id, revision, arg_min(subject_id, rank),
    2 * max(least(1 - probability, CASE rank WHEN 1 THEN 0.3 + 0.4 * probability ELSE probability END))
FROM scored
JOIN to_score USING (doc_id)
GROUP BY doc_id, revision
ORDER BY doc_id;
