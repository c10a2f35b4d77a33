-- Gives the subjects in subject_matches a kind, and leaves redefined_subjects(subject_id).
CREATE OR REPLACE TEMP TABLE redefined_subjects AS
SELECT subject_id FROM subjects WHERE kind <> $kind AND subject_id IN (SELECT subject_id FROM subject_matches);

UPDATE subjects
SET kind = $kind, notation = CASE WHEN $kind = 'class number' AND NOT in_vocabulary THEN label ELSE notation END
WHERE subject_id IN (FROM redefined_subjects);
