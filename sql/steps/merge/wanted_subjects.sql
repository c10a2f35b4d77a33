-- The subjects that the attached archive's decisions use, each by its surest name.
CREATE OR REPLACE TEMP TABLE wanted_subjects AS
SELECT subject_id AS from_id, coalesce(uri, notation, label) AS given
FROM merged_archive.subjects SEMI JOIN merged_archive.subject_decisions USING (subject_id)
WHERE scheme = $scheme AND kind = $kind;
