-- Stores the vocabulary as the model's features, scaled by inverse document frequency for lrc weights.
CREATE OR REPLACE TEMP TABLE kept AS
SELECT
    *, (row_number() OVER (ORDER BY word) - 1)::INTEGER AS feature_id,
    CASE WHEN $lrc THEN inverse_frequency($documents, documents) ELSE 1 END AS scale
FROM vocabulary;

INSERT INTO model_features
SELECT $model_id, feature_id, word, 'word', documents, scale FROM kept ORDER BY feature_id;
