SELECT sum(hash(doc_id, name, source))
FROM (SELECT doc_id, name, source FROM confirmed_authors UNION ALL SELECT doc_id, name, '' FROM tagged_authors);
