-- The languages of changed_documents(doc_id) that have no word list yet. Text of unknown language counts as English.
SELECT unnest(string_split(language, '+'))
FROM (SELECT DISTINCT coalesce(language, 'eng') AS language FROM pages SEMI JOIN changed_documents USING (doc_id))
EXCEPT
SELECT DISTINCT language FROM listed_words;
