-- The subject is named as in subjects, or else typed as a label.
DELETE FROM listed WHERE doc_id NOT IN (
    SELECT doc_id FROM standing_subjects SEMI JOIN (
        SELECT subject_id FROM subjects
        WHERE subject = $subject OR lower($subject) IN (lower(label), lower(notation))
        QUALIFY rank() OVER (ORDER BY subject = $subject DESC) = 1
    ) USING (subject_id)
);
