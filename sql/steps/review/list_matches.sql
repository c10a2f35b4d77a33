CREATE OR REPLACE TEMP TABLE matches AS FROM matching_documents($query);
