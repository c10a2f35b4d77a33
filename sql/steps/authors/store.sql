-- Replaces the tagger's rows for the documents in `results`, and lists those whose standing values changed.
CREATE OR REPLACE TEMP TABLE fresh AS
FROM results SEMI JOIN (FROM document_registry WHERE doc_id BETWEEN $first AND $last) USING (doc_id);

CREATE OR REPLACE TEMP TABLE fresh_fields AS
SELECT doc_id, f.field, f.value, round(f.confidence, 3)::FLOAT AS confidence, page_no,
    f.box[1] AS x0, f.box[2] AS y0, f.box[3] AS x1, f.box[4] AS y1
FROM (SELECT doc_id, page_no, unnest(fields) AS f FROM fresh);

CREATE OR REPLACE TEMP TABLE fresh_authors AS
SELECT
    doc_id, author_no, n.author.name AS name, n.author.family AS family, n.author.given AS given,
    round(n.author.confidence, 3)::FLOAT AS confidence, page_no,
    list_min(list_transform(n.boxes, lambda box: box[1])) AS x0,
    list_min(list_transform(n.boxes, lambda box: box[2])) AS y0,
    list_max(list_transform(n.boxes, lambda box: box[3])) AS x1,
    list_max(list_transform(n.boxes, lambda box: box[4])) AS y1
FROM (SELECT doc_id, page_no, unnest(names) AS n, generate_subscripts(names, 1) AS author_no FROM fresh);

-- A confirmed value hides the tagger's, so a change beneath it is no change.
CREATE OR REPLACE TEMP TABLE retagged AS
SELECT doc_id
FROM (FROM tagged_fields WHERE doc_id BETWEEN $first AND $last AND doc_id IN (SELECT doc_id FROM fresh)) AS stale
FULL JOIN fresh_fields AS new USING (doc_id, field)
WHERE (stale.value IS DISTINCT FROM new.value OR stale.confidence IS DISTINCT FROM new.confidence)
    AND (doc_id, field) NOT IN (SELECT (c.doc_id, c.field) FROM confirmed_fields AS c WHERE c.doc_id BETWEEN $first AND $last)
UNION
SELECT doc_id
FROM (FROM tagged_authors WHERE doc_id BETWEEN $first AND $last AND doc_id IN (SELECT doc_id FROM fresh)) AS stale
FULL JOIN fresh_authors AS new USING (doc_id, author_no)
WHERE (stale.name IS DISTINCT FROM new.name OR stale.confidence IS DISTINCT FROM new.confidence)
    AND doc_id NOT IN (SELECT c.doc_id FROM confirmed_authors AS c WHERE c.doc_id BETWEEN $first AND $last);

DELETE FROM tagged_fields WHERE doc_id BETWEEN $first AND $last AND doc_id IN (SELECT doc_id FROM fresh);
DELETE FROM tagged_authors WHERE doc_id BETWEEN $first AND $last AND doc_id IN (SELECT doc_id FROM fresh);
DELETE FROM author_taggings WHERE doc_id BETWEEN $first AND $last AND doc_id IN (SELECT doc_id FROM fresh);
INSERT INTO tagged_fields BY NAME FROM fresh_fields ORDER BY doc_id, field;
INSERT INTO tagged_authors BY NAME FROM fresh_authors ORDER BY doc_id, author_no;
INSERT INTO author_taggings BY NAME SELECT doc_id, revision, $model AS model, from_text_layer FROM fresh ORDER BY doc_id;

SELECT
    (SELECT count(*) FROM fresh),
    (SELECT count(*) FROM retagged),
    (SELECT count(*) FROM fresh_fields WHERE field = 'title'),
    (SELECT count(*) FROM fresh_authors);
