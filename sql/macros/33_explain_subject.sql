--- A document's pages as one text. A vertical tab parts them, so that no word is joined across pages.
CREATE OR REPLACE MACRO joined_pages(wanted_id) AS (
    SELECT string_agg(p.text, chr(11) ORDER BY p.page_no) FROM pages AS p WHERE p.doc_id = wanted_id
);

--- The parts that add up to a document's score for a subject, largest first.
--- With no model, the own model of the subject's scheme.
--- part: word, opening (a word near the start), layout, label (the subject's own), length or intercept.
--- term: The document's term, for a word or opening; the shape, for layout.
--- contribution: What the part adds to the score.
CREATE OR REPLACE MACRO explain_subject(doc_id, subject, model := NULL) AS TABLE
WITH asked AS (SELECT subject::VARCHAR AS subject_name, model::VARCHAR AS model_name, doc_id AS document),
target AS MATERIALIZED (
    SELECT m.model AS model_name, c.*
    FROM asked
    JOIN document_registry AS d ON d.doc_id = asked.document
    JOIN subjects AS s ON s.subject = asked.subject_name
    JOIN model_subjects AS c ON c.subject_id = s.subject_id
    JOIN models AS m ON m.model_id = c.model_id AND coalesce(m.model = asked.model_name, m.is_current)
),
features AS MATERIALIZED (
    SELECT f.kind, f.term, f.weight, f.weight * w.weight AS product, w.label_share
    FROM text_features(joined_pages(doc_id), model := model) AS f
    JOIN target USING (model_id)
    LEFT JOIN (FROM model_weights SEMI JOIN target USING (model_id, subject_id)) AS w USING (feature_id)
),
parts AS (
    SELECT
        CASE WHEN kind <> 'opening' THEN 'word' WHEN term[1] = '^' THEN 'opening' ELSE 'layout' END AS part,
        CASE kind WHEN 'opening' THEN term[2:] ELSE term END AS shown, sum(product) AS contribution
    FROM features
    GROUP BY ALL
    UNION ALL
    SELECT 'label', NULL, label_part((SELECT sum(label_share) FROM features), label_weight, whole_label_weight)
    FROM target
    UNION ALL
    SELECT 'length', NULL, (SELECT sum(weight) FROM features) * per_term FROM target
    UNION ALL
    SELECT 'intercept', NULL, intercept FROM target
)
SELECT part, shown AS term, contribution, model_name AS model
FROM parts, target
WHERE contribution <> 0 OR part = 'intercept'
ORDER BY contribution DESC, part, shown;
