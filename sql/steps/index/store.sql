-- Replaces the postings of changed_documents(doc_id).
-- Reads new_postings(term_id, doc_id, occurrences), sorted by term, and lengths(doc_id, length).
CREATE OR REPLACE TEMP TABLE indexed_before AS
SELECT doc_id FROM text_revisions SEMI JOIN changed_documents USING (doc_id) WHERE length > 0;

DELETE FROM postings WHERE doc_id IN (FROM indexed_before);
DELETE FROM text_revisions WHERE doc_id IN (FROM changed_documents);

INSERT INTO postings SELECT term_id, doc_id, occurrences, $tier FROM new_postings;

UPDATE archive_info SET last_revision = last_revision + 1;
INSERT INTO text_revisions
SELECT doc_id, (SELECT last_revision FROM archive_info), coalesce(sum(length), 0)
FROM changed_documents LEFT JOIN lengths USING (doc_id)
GROUP BY doc_id
ORDER BY doc_id;
