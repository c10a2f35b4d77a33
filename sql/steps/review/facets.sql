-- The commonest values of each facet among the listed documents. Folders are those just below the chosen one.
WITH counts AS (
    (
        SELECT 'subject' AS facet, s.subject AS value, subject_caption(s) AS caption, documents
        FROM (SELECT subject_id, count(*) AS documents FROM listed_subjects SEMI JOIN listed USING (doc_id) GROUP BY ALL)
        JOIN subjects AS s USING (subject_id)
        ORDER BY value = $subject DESC, documents DESC, caption LIMIT $most
    )
    UNION ALL
    (
        SELECT 'author', person, person, count(*) AS documents
        FROM listed_people SEMI JOIN listed USING (doc_id)
        GROUP BY person ORDER BY person = $author DESC, documents DESC, person LIMIT $most
    )
    UNION ALL
    (
        SELECT 'folder', $prefix || child, child, count(*) AS documents
        FROM (SELECT split_part(below, '/', 1) AS child FROM (SELECT name[length($prefix) + 1:] AS below FROM listed WHERE contains(name, '/')) WHERE contains(below, '/'))
        WHERE child <> ''
        GROUP BY child ORDER BY documents DESC, child LIMIT $most
    )
    UNION ALL
    SELECT 'quality', band, band, count(*) FROM listed GROUP BY band
)
FROM counts
ORDER BY facet, list_position(['good', 'fair', 'poor', 'unknown'], CASE facet WHEN 'quality' THEN value END), documents DESC, caption;
