CREATE OR REPLACE TEMP VIEW other_subject_decisions AS
SELECT d.* REPLACE (s.subject_id AS subject_id)
FROM merged_archive.subject_decisions AS d JOIN subject_copies AS s ON s.from_id = d.subject_id;
