-- A model's latest evaluation, with its averages.
SELECT e.*, e.trained_at <> m.trained_at AS is_stale, averages.*
FROM (FROM evaluations WHERE model = $model ORDER BY evaluation_id DESC LIMIT 1) AS e
JOIN models AS m USING (model)
CROSS JOIN (
    SELECT
        any_value(f1) FILTER (averaging = 'micro') AS micro_f1, any_value(f1) FILTER (averaging = 'macro') AS macro_f1,
        any_value("precision") FILTER (averaging = 'micro') AS "precision", any_value(recall) FILTER (averaging = 'micro') AS recall
    FROM effectiveness WHERE model = $model
) AS averages;
