--- A document's pages as one text. A vertical tab parts them, so that no word is joined across pages.
CREATE OR REPLACE MACRO joined_pages(wanted_id) AS (
    SELECT string_agg(p.text, chr(11) ORDER BY p.page_no) FROM pages AS p WHERE p.doc_id = wanted_id
);

--- As explain_subject, for a list of subjects at once.
--- part: word, opening (a word near the start), layout, label (the subject's own), intercept, or
--- baseline (what naive Bayes gives every subject alike).
--- term: The document's term, for a word or opening; the shape, for layout.
--- contribution: What the part adds to the score.
CREATE OR REPLACE MACRO explain_subjects(doc_id, subject_list, model := NULL) AS TABLE
WITH asked AS (
    SELECT unnest(subject_list::VARCHAR[]) AS subject_name, model::VARCHAR AS model_name, doc_id AS document
),
target AS MATERIALIZED (
    SELECT DISTINCT m.model AS model_name, subject_name, c.*
    FROM asked
    JOIN document_registry AS d ON d.doc_id = asked.document
    JOIN subjects AS s ON s.subject = asked.subject_name
    JOIN model_subjects AS c ON c.subject_id = s.subject_id
    JOIN models AS m ON m.model_id = c.model_id AND coalesce(m.model = asked.model_name, m.is_current)
),
features AS MATERIALIZED (FROM text_features(joined_pages(doc_id), model := model)),
weights AS MATERIALIZED (
    FROM model_weights SEMI JOIN features USING (model_id, feature_id)
),
-- In naive Bayes every word lowers every score, so a word is shown against its mean over the subjects.
means AS (
    SELECT model_id, feature_id, (sum(weight) + per_term_sum) / subject_count AS mean
    FROM weights
    JOIN (
        SELECT model_id, sum(per_term) AS per_term_sum, count(*) AS subject_count
        FROM model_subjects WHERE per_term <> 0 GROUP BY model_id
    ) USING (model_id)
    GROUP BY model_id, feature_id, per_term_sum, subject_count
),
products AS MATERIALIZED (
    SELECT
        subject_id, model_id, f.kind, f.term, w.label_share, f.weight * coalesce(mean, 0) AS baseline,
        f.weight * (coalesce(w.weight, 0) + per_term) - baseline AS product
    FROM features AS f
    JOIN target USING (model_id)
    LEFT JOIN weights AS w USING (model_id, feature_id, subject_id)
    LEFT JOIN means USING (model_id, feature_id)
),
parts AS (
    SELECT
        model_id, subject_id,
        CASE WHEN kind <> 'opening' THEN 'word' WHEN term[1] = '^' THEN 'opening' ELSE 'layout' END AS part,
        CASE kind WHEN 'opening' THEN term[2:] ELSE term END AS shown, sum(product) AS contribution
    FROM products
    GROUP BY ALL
    UNION ALL
    SELECT model_id, subject_id, 'label', NULL, label_part(sum(label_share), label_weight, whole_label_weight)
    FROM target JOIN products USING (model_id, subject_id)
    GROUP BY model_id, subject_id, label_weight, whole_label_weight
    UNION ALL
    SELECT model_id, subject_id, 'baseline', NULL, sum(baseline) FROM products GROUP BY model_id, subject_id
    UNION ALL
    SELECT model_id, subject_id, 'intercept', NULL, intercept FROM target
)
SELECT subject_name AS subject, part, shown AS term, contribution, model_name AS model
FROM parts
JOIN target USING (model_id, subject_id)
WHERE contribution <> 0 OR part = 'intercept'
ORDER BY subject_name, contribution DESC, part, shown;

--- The parts that add up to a document's score for a subject, largest first.
--- With no model, the own model of the subject's scheme.
--- part: word, opening (a word near the start), layout, label (the subject's own), intercept, or
--- baseline (what naive Bayes gives every subject alike).
--- term: The document's term, for a word or opening; the shape, for layout.
--- contribution: What the part adds to the score.
CREATE OR REPLACE MACRO explain_subject(doc_id, subject, model := NULL) AS TABLE
SELECT e.part, e.term, e.contribution, e.model FROM explain_subjects(doc_id, [subject], model := model) AS e;
