--- The band of an estimated character accuracy: good from 0.97, fair from 0.9, poor below, or unknown.
CREATE OR REPLACE MACRO quality_band(accuracy) AS
    CASE WHEN accuracy >= 0.97 THEN 'good' WHEN accuracy >= 0.9 THEN 'fair' WHEN accuracy < 0.9 THEN 'poor' ELSE 'unknown' END;

--- A subject as the review page names it: its class number, if any, and its label.
CREATE OR REPLACE MACRO subject_caption(subject_row) AS coalesce(
    nullif(concat_ws(' ', nullif(subject_row.notation, subject_row.label), subject_row.label), ''), subject_row.subject
);

--- The pages that have an image.
--- picture: Changes whenever the page's upright image does, so that a browser knows when to fetch it again.
CREATE OR REPLACE VIEW page_pictures AS
SELECT p.doc_id, p.page_no, concat_ws('-', min(f.sha256)[:12], p.file_page, round(p.angle)::INTEGER) AS picture
FROM pages AS p
JOIN files AS f USING (doc_id, file_no)
WHERE f.role = 'scan'
GROUP BY p.doc_id, p.page_no, p.file_page, p.angle;

--- Each document's subjects as they stand: those accepted, and those assigned that nobody has decided on.
--- confirmed: Whether a person or a catalogue accepted it.
--- probability: The probability that the scheme's own model gave an unconfirmed subject.
CREATE OR REPLACE VIEW standing_subjects AS
SELECT doc_id, subject_id, true AS confirmed, NULL::DOUBLE AS probability FROM current_decisions WHERE accepted
UNION ALL
SELECT doc_id, subject_id, false, probability FROM suggestions WHERE is_open;
