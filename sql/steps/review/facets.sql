-- The commonest values of each facet among the listed documents. Folders are those just below the chosen one.
-- In one statement, the four are counted on several cores.
WITH counts AS (
    (
        SELECT 'subject' AS facet, s.subject AS value, subject_caption(s) AS caption, documents
        FROM (SELECT subject_id, count(*) AS documents FROM standing_subjects SEMI JOIN listed USING (doc_id) GROUP BY ALL)
        JOIN subjects AS s USING (subject_id)
        ORDER BY value = $subject DESC, documents DESC, caption LIMIT $most
    )
    UNION ALL
    (
        SELECT 'author', person, person, count(*) AS documents
        FROM people SEMI JOIN listed USING (doc_id)
        WHERE is_first
        GROUP BY person ORDER BY person = $author DESC, documents DESC, person LIMIT $most
    )
    UNION ALL
    (
        SELECT 'folder', $prefix || child, child, sum(size)::BIGINT AS documents
        FROM (
            SELECT split_part(folder, '/', path_depth($prefix)) AS child, size
            FROM (
                SELECT parse_dirpath(name, 'forward_slash') AS folder, count(*) AS size
                FROM document_registry SEMI JOIN listed USING (doc_id)
                GROUP BY folder
            )
        )
        WHERE child <> ''
        GROUP BY child ORDER BY documents DESC, child LIMIT $most
    )
    UNION ALL
    SELECT 'quality', band, band, count(*)
    FROM (SELECT quality_band(accuracy) AS band FROM document_quality SEMI JOIN listed USING (doc_id))
    GROUP BY band
)
FROM counts
ORDER BY facet, list_position(['good', 'fair', 'poor', 'unknown'], CASE facet WHEN 'quality' THEN value END), documents DESC, caption;
