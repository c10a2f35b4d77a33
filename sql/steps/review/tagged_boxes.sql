-- Where the tagger found the title and each author, unless a person has said that there are no authors.
SELECT 'title', value, page_no, x0, y0, x1, y1 FROM tagged_fields WHERE doc_id = $doc_id AND field = 'title'
UNION ALL
SELECT 'author', name, page_no, x0, y0, x1, y1 FROM tagged_authors
WHERE doc_id = $doc_id AND EXISTS (FROM authors WHERE doc_id = $doc_id);
