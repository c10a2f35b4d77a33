-- The documents in to_score whose exported subjects differ between the stored predictions and scored.
-- A subject that people have decided on is exported, or not, whatever the model says.
CREATE OR REPLACE TEMP TABLE changed AS
SELECT DISTINCT doc_id
FROM (
    SELECT doc_id, subject_id
    FROM (
        SELECT doc_id, subject_id, probability
        FROM model_predictions SEMI JOIN to_score USING (doc_id)
        WHERE model_id = $model_id AND assigned
        UNION ALL
        SELECT doc_id, subject_id, probability FROM scored WHERE assigned
    )
    GROUP BY doc_id, subject_id, probability >= $exported
    HAVING count(*) = 1
)
ANTI JOIN subject_decisions USING (doc_id, subject_id);
