-- Deletes a model's predictions and evaluations.
DELETE FROM model_predictions WHERE model_id = $model_id;
DELETE FROM classified_documents WHERE model_id = $model_id;
DELETE FROM evaluation_scores WHERE model = $model;
DELETE FROM evaluation_counts WHERE evaluation_id IN (SELECT evaluation_id FROM evaluations WHERE model = $model);
DELETE FROM evaluations WHERE model = $model;
