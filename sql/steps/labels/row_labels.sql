-- Joins label_rows(place, file, id, subjects, split) to name_matches and subject_cells(cell, names).
CREATE OR REPLACE TEMP TABLE matched_rows AS
SELECT r.rowid AS row_no, r.place, m.name, m.doc_id, m.candidates, m.how, r.subjects, r.split
FROM label_rows AS r
LEFT JOIN name_matches AS m ON m.name = CASE WHEN $by_id THEN r.id ELSE r.file END;

CREATE OR REPLACE TEMP TABLE incoming_labels AS
SELECT r.doc_id, unnest(CASE WHEN len(c.names) > 0 THEN c.names ELSE [NULL] END) AS subject
FROM matched_rows AS r
LEFT JOIN subject_cells AS c ON c.cell = r.subjects
WHERE r.doc_id IS NOT NULL;

CREATE OR REPLACE TEMP TABLE incoming_splits AS
SELECT doc_id, coalesce($split, split) AS split FROM matched_rows WHERE doc_id IS NOT NULL;
