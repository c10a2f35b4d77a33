-- Both tiers, on the next page of each document that has shown no likely author so far.
CREATE OR REPLACE TEMP TABLE page_blocks AS
WITH due AS MATERIALIZED (
    FROM openings
    WHERE turn = $turn AND doc_id NOT IN (SELECT doc_id FROM tagged_pages WHERE surest_name >= $enough)
)
SELECT doc_id, page_no, turn, origin, find_title_blocks(page) AS blocks FROM due;

CREATE OR REPLACE TEMP TABLE page_names AS
SELECT *, tag_authors(blocks.byline, blocks.upright_boxes, blocks.certainty) AS names FROM page_blocks;

INSERT INTO tagged_pages
SELECT
    doc_id, page_no, turn, origin, blocks.fields, blocks.original_boxes, names,
    coalesce(list_max(list_transform(names, lambda n: n.confidence)), 0)
FROM page_names;
