-- The batch rule of Ittner, Lewis and Ahn (section 4.4): each subject goes to its k most probable documents,
-- for the k with the highest expected F1. Assigning none scores 1 if no document has the subject.
-- Documents that trained the model are a batch of their own, since their probabilities are too sure.
CREATE OR REPLACE TEMP TABLE scored AS
WITH prefixes AS (
    SELECT
        *, row_number() OVER best_first AS k,
        2 * sum(chance) OVER best_first / (k + sum(chance) OVER whole) AS expected_f1,
        exp(sum(ln(greatest(1 - chance, 1e-300))) OVER whole) AS f1_of_none
    FROM (
        SELECT
            *, probability * has_words::INTEGER AS chance,
            doc_id IN (SELECT doc_id FROM model_documents WHERE model_id = $model_id AND $apart) AS trained_on
        FROM scored
    )
    WINDOW
        whole AS (PARTITION BY subject_id, trained_on),
        best_first AS (PARTITION BY subject_id, trained_on ORDER BY chance DESC, doc_id ROWS UNBOUNDED PRECEDING)
)
SELECT
    doc_id, subject_id, score, probability, rank,
    has_words AND max(expected_f1) OVER whole > f1_of_none AND k <= arg_min(k, (-expected_f1, k)) OVER whole
        AS assigned,
    has_words
FROM prefixes
WINDOW whole AS (PARTITION BY subject_id, trained_on);
