-- Every model, with the figures of its latest evaluation unless it has been trained again since.
SELECT
    m.model, m.scheme, m.method, m.is_current, m.documents, m.trained_at, e.protocol,
    max(f.f1) FILTER (f.averaging = 'micro') AS micro_f1, max(f.f1) FILTER (f.averaging = 'macro') AS macro_f1,
    e.accuracy, e.f1_at_5
FROM models AS m
LEFT JOIN (FROM evaluations SEMI JOIN latest_evaluations USING (evaluation_id)) AS e USING (model, trained_at)
LEFT JOIN effectiveness_history AS f USING (evaluation_id)
GROUP BY ALL
ORDER BY m.scheme, m.is_current DESC, m.model;
