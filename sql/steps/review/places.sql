-- How many listed documents come before this one, and whether it is listed: a decision may have dropped it.
SELECT count(*) FILTER (score > own OR score = own AND doc_id < $doc_id), count(*) FILTER (doc_id = $doc_id) > 0
FROM listed, (SELECT max(score) AS own FROM matches WHERE doc_id = $doc_id);
