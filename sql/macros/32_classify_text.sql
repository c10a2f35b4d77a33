-- Planning takes most of these macros' time, and less where no step is a candidate for inlining.

--- A text as the models see it: one row for each feature. With no model, every scheme's own model.
--- model_id: The model's number in models.
--- feature_id: The feature's number in model_features.
--- kind: The feature's kind.
--- term: The text's commonest term behind the feature; for the opening, the feature's own name.
--- weight: The feature's value, by which a prototype's weight is multiplied.
CREATE OR REPLACE MACRO text_features(raw_text, model := NULL) AS TABLE
WITH given AS MATERIALIZED (SELECT coalesce(raw_text::VARCHAR, '') AS body, model::VARCHAR AS model_name),
chosen AS MATERIALIZED (
    SELECT m.model_id, m.stemmed, m.weighting, m.method = 'linear' AND NOT m.stemmed AS has_grams
    FROM models AS m, given
    WHERE coalesce(m.model = given.model_name, m.is_current)
),
tokenized AS MATERIALIZED (
    SELECT opening, list_transform([body, opening], lambda part: tokenize(part)) AS parts
    FROM (SELECT body, text_opening(body) AS opening FROM given)
),
text_terms AS MATERIALIZED (
    SELECT model_id, stemmed, has_grams, term AS term_id, term, count(*) AS occurrences
    FROM (
        SELECT chosen.*, unnest(CASE WHEN stemmed THEN parts[1] || stressed_terms(parts[2]) ELSE parts[1] END) AS term
        FROM tokenized, chosen
    )
    GROUP BY ALL
),
found AS MATERIALIZED (
    SELECT f.model_id, f.feature_id, f.kind, f.scale, t.term, t.occurrences
    FROM term_features('text_terms') AS f
    JOIN text_terms AS t USING (model_id, term_id)
    UNION ALL
    SELECT f.model_id, f.feature_id, f.kind, f.scale, f.term, 1
    FROM (SELECT unnest(opening_features(opening, parts[2], len(parts[1]))) AS term FROM tokenized)
    JOIN model_features AS f USING (term)
),
weighted AS MATERIALIZED (
    SELECT
        model_id, feature_id, kind, weighting, arg_min(term, (-occurrences, term)) AS term,
        term_weight(weighting, sum(occurrences)) * scale AS weight
    FROM found
    JOIN chosen USING (model_id)
    -- Terms with one word form count together; each unknown term counts apart.
    GROUP BY model_id, feature_id, kind, weighting, scale, CASE kind WHEN 'gram' THEN found.term END
)
SELECT model_id, feature_id, kind, term, weight / CASE weighting
    WHEN 'log' THEN greatest(sqrt(sum(weight * weight) OVER (PARTITION BY model_id, kind = 'opening')), 1e-30)
    ELSE 1
END AS weight
FROM weighted;

--- A text's ten best subjects and all that are assigned, as classify would give them.
--- With no model, every scheme's own model answers.
--- label: The subject's preferred label.
--- probability: How likely the text has the subject.
--- assigned: Whether the model gives the text this subject.
--- score: The sum that explain_subject breaks into parts.
--- rank: The subject's place among the model's suggestions, from 1.
CREATE OR REPLACE MACRO classify_text(raw_text, model := NULL) AS TABLE
WITH asked AS MATERIALIZED (SELECT model::VARCHAR AS model_name),
features AS MATERIALIZED (FROM text_features(raw_text, model := model)),
products AS MATERIALIZED (
    SELECT
        model_id, subject_id, sum(f.weight * w.weight) AS product,
        sum(f.weight * w.centroid) AS similarity, sum(w.label_share) AS share_found
    FROM model_weights AS w
    JOIN features AS f USING (model_id, feature_id)
    GROUP BY ALL
),
totals AS MATERIALIZED (
    SELECT model_id, sum(weight) AS total, bool_or(kind IN ('word', 'label')) AS has_words
    FROM features
    GROUP BY ALL
),
scored AS MATERIALIZED (
    SELECT
        m.model AS model_name, m.link, m.assign_best, m.single_label, m.cutoff, s.subject_id, s.threshold,
        s.familiar_similarity, s.familiar_score, coalesce(p.similarity, 0) AS similarity,
        coalesce(t.has_words, false) AS has_words,
        s.intercept + coalesce(t.total * s.per_term, 0)
            + coalesce(p.product + label_part(p.share_found, s.label_weight, s.whole_label_weight), 0) AS score,
        s.a + s.b * score AS log_odds
    FROM models AS m
    JOIN asked ON coalesce(m.model = asked.model_name, m.is_current)
    JOIN model_subjects AS s ON s.model_id = m.model_id
    LEFT JOIN products AS p ON p.model_id = s.model_id AND p.subject_id = s.subject_id
    LEFT JOIN totals AS t ON t.model_id = s.model_id
),
ranked AS MATERIALIZED (
    SELECT *, row_number() OVER best_first AS place, first(log_odds) OVER best_first AS best
    FROM scored
    WINDOW best_first AS (PARTITION BY model_name ORDER BY log_odds DESC, subject_id)
),
linked AS MATERIALIZED (
    SELECT *, link_probability(link, log_odds - CASE link WHEN 'softmax' THEN best ELSE 0 END,
        ln(sum(exp(log_odds - best)) OVER (PARTITION BY model_name))) AS chance
    FROM ranked
)
SELECT
    s.subject, s.label,
    tempered(chance, similarity, familiar_similarity, score, familiar_score) AS probability,
    is_assigned(probability, place, has_words, threshold, assign_best, single_label, cutoff) AS assigned,
    score, place AS rank, model_name AS model
FROM linked
JOIN subjects AS s USING (subject_id)
WHERE place <= 10 OR assigned
ORDER BY model_name, place;
