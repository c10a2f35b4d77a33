-- The subjects that the linear method can suggest, and the words of their labels.
CREATE OR REPLACE TEMP TABLE suggestable AS
SELECT subject_id, coalesce(members, 0) AS members, label, alt_labels
FROM subjects
LEFT JOIN subject_sizes USING (subject_id)
WHERE scheme = $scheme AND (members > 0 OR (in_vocabulary AND label IS NOT NULL));

CREATE OR REPLACE TEMP TABLE label_words AS
WITH words AS (
    SELECT subject_id, word_form(word, $stemmed) AS word, bool_or(place = 1) AS preferred
    FROM (
        SELECT subject_id, place, unnest(tokenize(wording)) AS word
        FROM (
            SELECT subject_id, unnest(wordings) AS wording, generate_subscripts(wordings, 1) AS place
            FROM (SELECT subject_id, list_prepend(label, coalesce(alt_labels, [])) AS wordings FROM suggestable)
        )
    )
    GROUP BY ALL
)
SELECT subject_id, word, preferred, coalesce(documents, 0) AS documents
FROM words
LEFT JOIN (FROM word_frequencies JOIN word_names USING (word_id)) USING (word)
-- A word that a quarter of the documents have says nothing of a label.
WHERE coalesce(documents, 0) <= greatest($documents / 4, 10);
