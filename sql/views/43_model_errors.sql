--- The words that a model kept and that are flagged as misreadings. A stem is flagged if all its terms are.
--- likely_word: What was probably printed.
--- probability: How likely the term is a misreading.
--- documents: The number of training documents that have it.
CREATE OR REPLACE VIEW model_error_terms AS
WITH flagged AS (
    SELECT
        forms.stemmed,
        word_form(t.term, forms.stemmed) AS term,
        first(e.likely_word ORDER BY e.occurrences DESC, e.term) AS likely_word,
        min(coalesce(e.probability, 0)) AS probability
    FROM terms AS t
    LEFT JOIN error_terms AS e USING (term)
    CROSS JOIN (SELECT DISTINCT stemmed FROM models) AS forms
    WHERE forms.stemmed OR e.probability >= 0.5
    GROUP BY 1, 2
)
SELECT m.model, f.term, e.likely_word, e.probability, f.documents
FROM document_frequencies AS f
JOIN models AS m USING (model)
JOIN flagged AS e ON e.term = f.term AND e.stemmed = m.stemmed
WHERE e.probability >= 0.5;

--- The share of misreadings among each model's words, as in table 5 of Taghva and others.
--- terms: The number of words that the model kept.
--- misspellings: How many of those are flagged; NULL until `ocrdb errors` has run.
--- share: misspellings over terms.
CREATE OR REPLACE VIEW model_misspellings AS
SELECT
    model,
    count(*) AS terms,
    CASE WHEN EXISTS (FROM error_analysis) THEN count(e.term) END AS misspellings,
    CASE WHEN EXISTS (FROM error_analysis) THEN count(e.term) / count(*) END AS share
FROM document_frequencies AS f
LEFT JOIN model_error_terms AS e USING (model, term)
GROUP BY model;

--- The share of misreadings among the words that a model uses in each document, as in Taghva's table 6.
--- terms: The number of distinct words of the document that the model kept.
--- misspellings: How many of those are flagged; NULL until `ocrdb errors` has run.
--- share: misspellings over terms.
CREATE OR REPLACE VIEW document_misspellings AS
SELECT
    model,
    doc_id,
    d.name,
    count(*) AS terms,
    CASE WHEN EXISTS (FROM error_analysis) THEN count(e.term) END AS misspellings,
    CASE WHEN EXISTS (FROM error_analysis) THEN count(e.term) / count(*) END AS share
FROM lrc_weights AS w
JOIN document_registry AS d USING (doc_id)
LEFT JOIN model_error_terms AS e USING (model, term)
GROUP BY model, doc_id, d.name;

--- The misreadings that carry weight in a subject's prototype.
--- likely_word: What was probably printed.
--- probability: How likely the term is a misreading.
--- weight: The term's weight in the prototype; negative where it speaks against the subject.
--- rank: Its place among the prototype's words, from 1 for the heaviest.
--- documents: The number of training documents that have it.
CREATE OR REPLACE VIEW prototype_error_terms AS
SELECT model, p.subject, term, e.likely_word, e.probability, p.weight, p.rank, e.documents
FROM (
    SELECT *, rank() OVER (PARTITION BY model, subject ORDER BY weight DESC) AS rank
    FROM prototypes
    WHERE kind = 'word'
) AS p
JOIN model_error_terms AS e USING (model, term);
