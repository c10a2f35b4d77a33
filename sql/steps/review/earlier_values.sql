-- The title and authors that a review has given the document; NULL where it has given none.
SELECT
    (SELECT min(value) FROM confirmed_fields WHERE doc_id = $doc_id AND field = 'title' AND source = 'review'),
    (
        SELECT list_filter(list(name ORDER BY author_no), lambda given: given IS NOT NULL)
        FROM confirmed_authors WHERE doc_id = $doc_id AND source = 'review'
    );
