CREATE OR REPLACE TEMP TABLE shown_matches AS FROM matches SEMI JOIN shown USING (doc_id);

CREATE OR REPLACE TEMP TABLE snippets AS
SELECT doc_id, page_no, snippet, matched FROM best_pages($query, 'shown_matches');
