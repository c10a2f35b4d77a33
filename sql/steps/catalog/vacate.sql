-- Takes from vacated_documents all that their former records gave them. Leaves spent_documents(doc_id): those
-- that were nothing but the record. One that a person has worked on stays.
DELETE FROM catalog_records WHERE doc_id IN (SELECT doc_id FROM vacated_documents);
DELETE FROM catalog_headings WHERE doc_id IN (SELECT doc_id FROM vacated_documents);
DELETE FROM subject_decisions WHERE source = 'catalog' AND doc_id IN (SELECT doc_id FROM vacated_documents);
DELETE FROM confirmed_fields WHERE source = 'catalog' AND doc_id IN (SELECT doc_id FROM vacated_documents);
DELETE FROM confirmed_authors WHERE source = 'catalog' AND doc_id IN (SELECT doc_id FROM vacated_documents);

CREATE OR REPLACE TEMP TABLE spent_documents AS
SELECT doc_id FROM vacated_documents WHERE is_bare
EXCEPT SELECT doc_id FROM subject_decisions
EXCEPT SELECT doc_id FROM confirmed_fields
EXCEPT SELECT doc_id FROM confirmed_authors;
