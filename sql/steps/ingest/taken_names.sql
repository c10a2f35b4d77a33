SELECT name FROM document_registry WHERE name IN (SELECT unnest(from_json($names, '["VARCHAR"]')));
