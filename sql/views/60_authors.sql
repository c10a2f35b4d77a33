--- Each document's authors: those of a review, or else the catalogue's, or else the tagger's.
--- name: The name as printed or given.
--- confidence: How likely the tagger is right, 0 to 1; 1 for a confirmed name.
--- confirmed: Whether a person or a catalogue gave the name.
--- source: review, catalog, table or tagger.
CREATE OR REPLACE VIEW authors AS
WITH standing AS (
    SELECT * FROM confirmed_authors
    QUALIFY rank() OVER (PARTITION BY doc_id ORDER BY list_position(['review', 'catalog', 'table'], source)) = 1
)
SELECT doc_id, author_no, name, 1::FLOAT AS confidence, true AS confirmed, family, given, source
FROM standing
WHERE name IS NOT NULL
UNION ALL
SELECT doc_id, author_no, name, confidence, false, family, given, 'tagger'
FROM tagged_authors ANTI JOIN confirmed_authors USING (doc_id);
