-- What people and catalogues have said of documents that have text and are not held out; reviewed ones first.
WITH titles AS (
    SELECT doc_id, value AS title, source FROM document_fields WHERE field = 'title' AND source <> 'tagger'
),
names AS (
    SELECT doc_id, coalesce(list(name ORDER BY author_no) FILTER (name IS NOT NULL), []) AS names, min(source) AS source
    FROM (
        FROM confirmed_authors
        QUALIFY rank() OVER (PARTITION BY doc_id ORDER BY list_position(['review', 'catalog', 'table'], source)) = 1
    )
    GROUP BY doc_id
)
SELECT doc_id, d.name, title, names.names, count(*) OVER ()
FROM titles
FULL JOIN names USING (doc_id)
JOIN document_registry AS d USING (doc_id)
WHERE d.split IS DISTINCT FROM 'test'
    AND doc_id IN (SELECT doc_id FROM pages WHERE status = 'ok')
    -- The title column of a table of texts says nothing of how a page is laid out.
    AND (names.names IS NOT NULL OR titles.source <> 'table')
ORDER BY 'review' IN (titles.source, names.source) DESC NULLS LAST, md5(d.name)
LIMIT $most;
