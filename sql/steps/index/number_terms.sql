-- Gives the term_id of each of vocabulary(term_no, term), in order, numbering the terms that are new.
CREATE OR REPLACE TEMP TABLE numbered_terms AS
SELECT v.term_no, v.term, t.term_id
FROM terms AS t RIGHT JOIN vocabulary AS v USING (term);

CREATE OR REPLACE TEMP TABLE new_terms AS
SELECT ((SELECT coalesce(max(term_id), 0) FROM terms) + row_number() OVER (ORDER BY term))::INTEGER AS term_id, term, term_no
FROM numbered_terms
WHERE term_id IS NULL;

INSERT INTO terms SELECT term_id, term FROM new_terms ORDER BY term_id;

SELECT term_id
FROM (SELECT term_no, term_id FROM numbered_terms WHERE term_id IS NOT NULL UNION ALL SELECT term_no, term_id FROM new_terms)
ORDER BY term_no;
