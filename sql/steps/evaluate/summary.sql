-- The figures of one evaluation.
SELECT
    e.model, e.protocol, e.documents,
    micro.recall AS micro_recall, micro."precision" AS micro_precision, micro.f1 AS micro_f1,
    macro.recall AS macro_recall, macro."precision" AS macro_precision, macro.f1 AS macro_f1,
    micro.f_beta AS micro_f_beta, macro.f_beta AS macro_f_beta,
    e.accuracy, e.f1_at_5, e.ndcg, e.calibration_error, e.safe_probability, e.safe_share
FROM evaluations AS e
JOIN effectiveness_history AS micro ON micro.evaluation_id = e.evaluation_id AND micro.averaging = 'micro'
JOIN effectiveness_history AS macro ON macro.evaluation_id = e.evaluation_id AND macro.averaging = 'macro'
WHERE e.evaluation_id = $evaluation_id;
