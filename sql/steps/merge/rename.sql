UPDATE copies SET name = r.name
FROM (SELECT unnest(from_json($renamed, '[{"from_id": "INTEGER", "name": "VARCHAR"}]'), recursive := true)) AS r
WHERE r.from_id = copies.from_id;
