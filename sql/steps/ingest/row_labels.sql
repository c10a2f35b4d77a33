-- The labels that came with incoming_rows. A row with an empty list is named, so it loses earlier labels.
CREATE OR REPLACE TEMP TABLE incoming_labels AS
SELECT d.doc_id, unnest(CASE WHEN len(r.subjects) > 0 THEN r.subjects ELSE [NULL] END) AS subject
FROM incoming_rows AS r
JOIN row_documents AS d USING (row_no);
