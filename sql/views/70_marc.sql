--- Every subfield and control field of the imported records.
--- field_no: The field's place in its record, from 1.
--- tag: The field's tag.
--- indicators: The field's two indicators; NULL for a control field.
--- code: The subfield's code; NULL for a control field.
--- value: The text.
CREATE OR REPLACE VIEW marc_subfields AS
WITH fields AS (
    SELECT doc_id, generate_subscripts(parts, 1) AS field_no, unnest(parts) AS field
    FROM (SELECT doc_id, string_split(record, chr(30))[2:] AS parts FROM catalog_records)
), pieces AS (
    SELECT
        doc_id, field_no, field, field < '010' AS is_control,
        unnest(CASE WHEN field < '010' THEN [field] ELSE string_split(field, chr(31))[2:] END) AS piece
    FROM fields
)
SELECT
    doc_id,
    field_no,
    field[1:3] AS tag,
    CASE WHEN NOT is_control THEN field[4:5] END AS indicators,
    CASE WHEN NOT is_control THEN piece[1:1] END AS code,
    CASE WHEN is_control THEN piece[4:] ELSE piece[2:] END AS value
FROM pieces;
