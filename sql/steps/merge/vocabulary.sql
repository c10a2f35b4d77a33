-- The subjects that a vocabulary gave the attached archive. This archive's own definitions stand.
CREATE OR REPLACE TEMP TABLE incoming_subjects AS
SELECT uri, label, notation, alt_labels, broader
FROM merged_archive.subjects
WHERE scheme = $scheme AND kind = $kind AND in_vocabulary
    AND subject NOT IN (SELECT subject FROM subjects WHERE in_vocabulary);

SELECT count(*) FROM incoming_subjects;
