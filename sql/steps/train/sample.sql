-- The training documents that are scored for every subject.
CREATE OR REPLACE TEMP TABLE sampled AS SELECT doc_id FROM training ORDER BY lot, doc_id LIMIT $size OFFSET $skip;
