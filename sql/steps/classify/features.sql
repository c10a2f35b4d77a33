-- The weighted features of the documents in batch(doc_id), before scaling to unit length.
-- The strings are looked up once for each distinct term. Reads openings and opening_terms.
CREATE OR REPLACE TEMP TABLE asked_terms AS
SELECT $model_id AS model_id, $stemmed AS stemmed, $detailed AS has_grams, term_id, term
FROM terms
WHERE term_id IN (
    SELECT term_id FROM postings SEMI JOIN batch USING (doc_id) WHERE doc_id BETWEEN $first AND $last
);

-- Only terms that share a word form need their counts added up, which is the slow part.
CREATE OR REPLACE TEMP TABLE batch_features AS
SELECT term_id, feature_id, scale, $merged AND kind <> 'gram' AS shared FROM term_features('asked_terms');

WITH counts AS NOT MATERIALIZED (
    FROM postings SEMI JOIN batch USING (doc_id) WHERE doc_id BETWEEN $first AND $last
)
SELECT doc_id, feature_id, term_weight($weighting, occurrences) * scale AS weight
FROM counts
JOIN (FROM batch_features WHERE NOT shared) USING (term_id)
UNION ALL
SELECT doc_id, feature_id, term_weight($weighting, sum(occurrences)) * scale
FROM (
    SELECT doc_id, term_id, occurrences FROM counts
    UNION ALL
    SELECT doc_id, term_id, 1
    FROM (SELECT doc_id, unnest(stressed_terms(tokenize(opening))) AS term FROM openings WHERE $stemmed)
    JOIN asked_terms USING (term)
)
JOIN (FROM batch_features WHERE shared AND $merged) USING (term_id)
GROUP BY doc_id, feature_id, scale
UNION ALL
SELECT doc_id, feature_id, term_weight($weighting, count(*)) * scale
FROM opening_terms
JOIN (FROM model_features WHERE model_id = $model_id AND kind = 'opening' AND $detailed) USING (term)
GROUP BY doc_id, feature_id, scale;
