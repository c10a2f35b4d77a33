-- Sorts the runs of one tier into a single run of the next.
INSERT INTO postings
SELECT term_id, doc_id, occurrences, tier + 1 FROM postings WHERE tier = $tier ORDER BY term_id, doc_id;

DELETE FROM postings WHERE tier = $tier;
