-- Tokenizes each distinct string once, and numbers the terms that are new.
-- Reads strings(string_no, string): the distinct runs of text between white space.
CREATE OR REPLACE TEMP TABLE string_terms AS
SELECT string_no, unnest(split_terms(string)) AS term FROM strings;

CREATE OR REPLACE TEMP TABLE known_terms AS
SELECT term_id, term FROM terms SEMI JOIN string_terms USING (term);

CREATE OR REPLACE TEMP TABLE new_terms AS
SELECT ((SELECT coalesce(max(term_id), 0) FROM terms) + row_number() OVER (ORDER BY term))::INTEGER AS term_id, term
FROM (SELECT DISTINCT term FROM string_terms ANTI JOIN known_terms USING (term));

INSERT INTO terms SELECT * FROM new_terms ORDER BY term_id;

SELECT s.string_no, t.term_id
FROM string_terms AS s
JOIN (FROM known_terms UNION ALL FROM new_terms) AS t USING (term)
ORDER BY s.string_no;
