-- Deletes all that a model has learnt. Its predictions stay until classify replaces them.
DELETE FROM model_documents WHERE model_id = $model_id;
DELETE FROM model_folds WHERE model_id = $model_id;
DELETE FROM model_features WHERE model_id = $model_id;
DELETE FROM model_weights WHERE model_id = $model_id;
DELETE FROM model_subjects WHERE model_id = $model_id;
DELETE FROM training_scores WHERE model_id = $model_id;
DELETE FROM models WHERE model_id = $model_id;
