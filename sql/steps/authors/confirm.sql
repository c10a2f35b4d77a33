-- Replaces one source's titles and authors with `given_titles` and `given_authors`.
-- A NULL title, or an author_no of 0, withdraws what the source said before.
CREATE OR REPLACE TEMP TABLE confirming AS SELECT doc_id FROM given_titles UNION SELECT doc_id FROM given_authors;

CREATE OR REPLACE TEMP VIEW standing_values AS
SELECT doc_id, 0 AS author_no, value, source = 'tagger' AS guessed
FROM document_fields
WHERE field = 'title' AND doc_id IN (SELECT doc_id FROM confirming)
UNION ALL
SELECT doc_id, author_no, name, NOT confirmed FROM authors WHERE doc_id IN (SELECT doc_id FROM confirming);

CREATE OR REPLACE TEMP TABLE earlier_values AS FROM standing_values;

DELETE FROM confirmed_fields WHERE source = $source AND field = 'title' AND doc_id IN (SELECT doc_id FROM given_titles);
DELETE FROM confirmed_authors WHERE source = $source AND doc_id IN (SELECT doc_id FROM given_authors);

INSERT INTO confirmed_fields BY NAME
SELECT doc_id, 'title' AS field, title AS value, $source AS source FROM given_titles WHERE title IS NOT NULL;
INSERT INTO confirmed_authors BY NAME SELECT *, $source AS source FROM given_authors WHERE author_no > 0;

CREATE OR REPLACE TEMP TABLE reconfirmed AS
SELECT doc_id FROM (FROM standing_values EXCEPT FROM earlier_values)
UNION
SELECT doc_id FROM (FROM earlier_values EXCEPT FROM standing_values);
