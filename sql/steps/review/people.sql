-- Each document's authors with the person whom each name stands for. is_first counts a person once in a document.
SELECT doc_id, name, coalesce(v.person, name) AS person,
    row_number() OVER (PARTITION BY doc_id, coalesce(v.person, name)) = 1 AS is_first
FROM authors
LEFT JOIN (SELECT name, person FROM author_variants WHERE name <> person) AS v USING (name);
