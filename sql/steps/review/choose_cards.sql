CREATE OR REPLACE TEMP TABLE shown AS FROM listed ORDER BY score DESC, doc_id LIMIT $size OFFSET $skip;
