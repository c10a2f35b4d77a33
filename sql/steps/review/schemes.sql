-- Every scheme, the one most likely to be under review first.
SELECT scheme
FROM (SELECT scheme, count(*) AS size FROM subjects GROUP BY scheme)
LEFT JOIN (SELECT scheme, documents FROM models WHERE is_current) USING (scheme)
ORDER BY documents IS NULL, scheme <> 'default', documents DESC, size DESC, scheme;
