-- Makes a subject for each name in subject_matches that has none. Names that differ only in letter case
-- share one, under the spelling that wanted_subjects has most often.
CREATE OR REPLACE TEMP TABLE new_subjects AS
WITH spellings AS (
    SELECT given, subject_key(given) AS key, count(*) AS uses
    FROM wanted_subjects
    WHERE given IN (SELECT given FROM subject_matches WHERE subject_id IS NULL)
    GROUP BY given
)
SELECT
    given,
    first(given) OVER (
        PARTITION BY key ORDER BY uses DESC, given = upper(given), length(given), given
    ) AS spelling,
    dense_rank() OVER (ORDER BY key) + last_subject_id() AS subject_id
FROM spellings;

INSERT INTO subjects (subject_id, subject, scheme, kind, label, notation, uri)
SELECT
    subject_id,
    CASE WHEN is_uri(given) OR $scheme = 'default' THEN given ELSE $scheme || ':' || given END,
    $scheme,
    $kind,
    CASE WHEN NOT is_uri(given) THEN given END,
    CASE WHEN NOT is_uri(given) AND $kind = 'class number' THEN given END,
    CASE WHEN is_uri(given) THEN given END
FROM new_subjects
WHERE given = spelling
ORDER BY subject_id;

UPDATE subject_matches AS m SET subject_id = n.subject_id FROM new_subjects AS n WHERE n.given = m.given;
