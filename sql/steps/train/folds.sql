-- Deals the training documents into folds, spreading each document's rarest subject evenly.
CREATE OR REPLACE TEMP TABLE folds AS
SELECT doc_id, ((row_number() OVER (ORDER BY rarest, lot, doc_id) - 1) % $folds)::INTEGER AS fold
FROM training
LEFT JOIN (
    SELECT doc_id, min((members, subject)) AS rarest
    FROM examples JOIN subject_sizes USING (subject_id) JOIN subjects USING (subject_id)
    GROUP BY ALL
) USING (doc_id);
