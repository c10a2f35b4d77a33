-- Each document's title page is the one with the likeliest author and title; an earlier page is given the benefit of the doubt.
WITH chosen AS (
    FROM tagged_pages
    QUALIFY row_number() OVER (
        PARTITION BY doc_id
        ORDER BY surest_name + coalesce(list_filter(fields, lambda f: f.field = 'title')[1].confidence, 0) / 4
            - 0.1 * turn DESC, turn
    ) = 1
)
SELECT
    b.doc_id,
    coalesce(r.revision, 0) AS revision,
    c.page_no,
    coalesce(c.origin = 'text-layer', false) AS from_text_layer,
    c.fields,
    list_transform(c.names, lambda n: {'author': n, 'boxes': c.boxes[n.start : n.start + n.length - 1]}) AS names
FROM batch AS b
LEFT JOIN (FROM text_revisions WHERE doc_id BETWEEN $first AND $last) AS r USING (doc_id)
LEFT JOIN chosen AS c USING (doc_id);
