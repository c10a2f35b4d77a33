-- Finds the subject of each name in wanted_subjects(given), and leaves
-- subject_matches(given, subject_id, candidates). candidates lists the subjects of the vocabulary that fit
-- equally well; such a name is left to a plain subject of its own, so no label is lost or guessed.
CREATE OR REPLACE TEMP TABLE subject_matches AS
WITH wanted AS (
    SELECT given, subject_key(given) AS key FROM (SELECT DISTINCT given FROM wanted_subjects WHERE given IS NOT NULL)
), names AS (
    -- A URI is one subject, whatever the scheme. A NULL scheme looks in all of them.
    SELECT *, subject_key(name) AS key FROM subject_names WHERE coalesce(scheme = $scheme, true) OR priority = 1
), fits AS (
    SELECT DISTINCT w.given, n.subject_id, n.in_vocabulary
    FROM wanted AS w
    JOIN names AS n USING (key)
    QUALIFY rank() OVER (PARTITION BY w.given, n.in_vocabulary ORDER BY n.priority, n.name = w.given DESC) = 1
), counted AS (
    SELECT
        given,
        list(subject_id) FILTER (fits.in_vocabulary) AS described,
        list(subject_id) FILTER (NOT fits.in_vocabulary) AS plain,
        list(subject ORDER BY subject) FILTER (fits.in_vocabulary) AS described_names
    FROM fits JOIN subjects USING (subject_id)
    GROUP BY given
)
SELECT
    given,
    CASE WHEN len(described) = 1 THEN described[1] ELSE list_min(plain) END AS subject_id,
    CASE WHEN len(described) > 1 THEN described_names END AS candidates
FROM wanted LEFT JOIN counted USING (given);
