-- Compares scored with the labels of the documents in tested(doc_id), and stores the evaluation.
DELETE FROM evaluation_scores WHERE model = $model;

CREATE OR REPLACE TEMP TABLE outcomes AS
SELECT
    doc_id, subject_id, coalesce(probability, 0) AS probability, rank, coalesce(assigned, false) AS assigned,
    truth.doc_id IS NOT NULL AS labelled
FROM (FROM scored SEMI JOIN tested USING (doc_id) WHERE rank <= 10 OR assigned)
FULL JOIN (FROM scheme_labels SEMI JOIN tested USING (doc_id)) AS truth USING (doc_id, subject_id);

INSERT INTO evaluation_scores SELECT $model, * FROM outcomes ORDER BY doc_id, rank, subject_id;

-- Every subject that trained the model, or that a tested document has or was given, has a table.
INSERT INTO evaluation_counts
SELECT
    $evaluation_id, subject_id, coalesce(examples, 0), coalesce(a, 0), coalesce(b, 0), coalesce(c, 0),
    (SELECT count(*) FROM tested) - coalesce(a + b + c, 0)
FROM (
    SELECT
        subject_id, count_if(assigned AND labelled) AS a, count_if(assigned AND NOT labelled) AS b,
        count_if(labelled AND NOT assigned) AS c
    FROM outcomes
    WHERE assigned OR labelled
    GROUP BY subject_id
)
FULL JOIN (SELECT subject_id, examples FROM model_subjects WHERE model_id = $model_id AND examples > 0)
USING (subject_id)
ORDER BY subject_id;

INSERT INTO evaluations BY NAME
WITH by_document AS (
    SELECT
        count(*) FILTER (labelled) AS labels, count(*) FILTER (labelled AND rank = 1) AS best_is_right,
        2 * count(*) FILTER (labelled AND rank <= 5) / (labels + count(*) FILTER (rank <= 5)) AS f1,
        coalesce(sum(1 / log2(rank + 1)) FILTER (labelled AND rank <= 5), 0)
            / list_sum(list_transform(range(least(labels, 5)), lambda place: 1 / log2(place + 2))) AS ndcg
    FROM outcomes
    GROUP BY doc_id
),
safe AS (
    SELECT min(probability) AS safe_probability, coalesce(max(found), 0) AS found
    FROM (
        SELECT probability, avg(labelled::INTEGER) OVER surer AS reached, sum(labelled::INTEGER) OVER surer AS found
        FROM outcomes
        WHERE rank IS NOT NULL
        WINDOW surer AS (ORDER BY probability DESC)
    )
    WHERE reached >= 0.95
)
SELECT
    $evaluation_id AS evaluation_id, model, method, settings, trained_at, $protocol AS protocol,
    $decided_by AS decided_by, $condition AS condition, $beta AS beta, measures.* EXCLUDE (labels),
    safe_probability, found / labels AS safe_share,
    (
        SELECT coalesce(sum(suggestions * abs(probability - share_right)) / sum(suggestions), 0)
        FROM calibration_bins WHERE model = $model
    ) AS calibration_error
FROM models, safe, (
    SELECT
        (SELECT count(*) FROM tested) AS documents, greatest(sum(labels), 1) AS labels,
        coalesce(avg(best_is_right), 0) AS accuracy, coalesce(steady_sum(f1) / count(*), 0) AS f1_at_5,
        coalesce(steady_sum(ndcg) / count(*), 0) AS ndcg
    FROM by_document
    WHERE by_document.labels > 0
) AS measures
WHERE model_id = $model_id;
