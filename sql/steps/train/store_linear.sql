-- Stores the fitted linear model. Reads fitted_weights and fitted_subjects.
INSERT INTO model_weights BY NAME SELECT $model_id AS model_id, * FROM fitted_weights;

INSERT INTO model_subjects BY NAME SELECT $model_id AS model_id, * FROM fitted_subjects;
