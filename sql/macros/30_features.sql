--- What a model counts a word as: itself, or a stem that suits any language written with spaces.
CREATE OR REPLACE MACRO word_form(word, stemmed) AS
    CASE WHEN stemmed THEN left(regexp_replace(word, '([^s])s$', '\1'), 7) ELSE word END;

--- The features by which a model reads a word that it does not know: its runs of four characters.
CREATE OR REPLACE MACRO word_grams(word) AS list_distinct(list_transform(
    range(1, least(length(word), 24)), lambda place: '#' || substring('<' || word || '>', place, 4)
));

--- The start of a text, where headlines, letterheads and form fields stand: its first 32 words as printed.
CREATE OR REPLACE MACRO text_opening(raw_text) AS
    array_to_string(regexp_extract_all(left(raw_text, 500), '[^\s\v]+')[:32], ' ');

--- The features of a document's opening: its terms (^dear), the shapes of its words (~Aa:), and the
--- document's length in terms to the nearest power of two, repeated to give it weight.
CREATE OR REPLACE MACRO opening_features(opening, opening_terms, terms_in_all) AS flatten([
    list_transform(opening_terms, lambda word: '^' || word),
    list_transform(
        string_split(regexp_replace(regexp_replace(regexp_replace(
            opening, '[A-Z]+', 'A', 'g'), '[^\x00-\x60{-~]+', 'a', 'g'), '[0-9]+', '0', 'g'), ' '),
        lambda shape: '~' || shape
    ),
    list_transform(range(8), lambda copy: '~length ' || (1 << log2(terms_in_all + 1)::INTEGER))
]);

--- The extra occurrences by which a stemmed model stresses a document's first terms, where its title stands.
CREATE OR REPLACE MACRO stressed_terms(opening_terms) AS repeat(opening_terms[:12], 4);

--- What a feature's occurrences count for under a model's weighting: log, count or presence.
CREATE OR REPLACE MACRO term_weight(weighting, occurrences) AS
    CASE weighting WHEN 'log' THEN 1 + ln(occurrences) WHEN 'count' THEN occurrences ELSE 1 END;

--- The inverse document frequency of lrc weights.
CREATE OR REPLACE MACRO inverse_frequency(all_documents, with_term) AS ln(all_documents / with_term);

--- The features that terms stand for. Its argument names a relation with model_id, stemmed, has_grams,
--- term_id and term. A term is folded and stemmed; where the model does not know the result, its grams stand in.
--- model_id: The model's number in models.
--- feature_id: The feature's number in model_features.
--- kind: The feature's kind.
--- scale: The feature's scale.
CREATE OR REPLACE MACRO term_features(relation) AS TABLE
WITH looked_up AS MATERIALIZED (
    SELECT t.model_id, t.term_id, t.term, t.has_grams, f.feature_id, f.kind, f.scale
    FROM query_table(relation) AS t
    LEFT JOIN model_folds AS fold ON fold.model_id = t.model_id AND fold.term = t.term
    LEFT JOIN model_features AS f
        ON f.model_id = t.model_id AND f.term = word_form(coalesce(fold.likely_word, t.term), t.stemmed)
)
SELECT model_id, term_id, feature_id, kind, scale FROM looked_up WHERE feature_id IS NOT NULL
UNION ALL
SELECT f.model_id, unknown.term_id, f.feature_id, f.kind, f.scale
FROM (
    SELECT model_id, term_id, unnest(word_grams(term)) AS gram
    FROM looked_up
    WHERE feature_id IS NULL AND has_grams
) AS unknown
JOIN model_features AS f ON f.model_id = unknown.model_id AND f.term = unknown.gram;
