-- The matches that pass every filter, and each one's facet values. An empty filter passes all.
CREATE OR REPLACE TEMP TABLE listed_subjects AS FROM standing_subjects SEMI JOIN matches USING (doc_id);

CREATE OR REPLACE TEMP TABLE listed_people AS
SELECT DISTINCT doc_id, coalesce(person, name) AS person
FROM authors SEMI JOIN matches USING (doc_id) LEFT JOIN known_people USING (name);

CREATE OR REPLACE TEMP TABLE listed AS
SELECT m.doc_id, m.score, m.misread, q.name, q.pages, q.accuracy, quality_band(q.accuracy) AS band
FROM matches AS m
JOIN document_quality AS q USING (doc_id)
WHERE ($folder = '' OR starts_with(q.name, $folder || '/')) AND $quality IN ('', band);
