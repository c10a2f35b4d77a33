SELECT NOT EXISTS (FROM subject_decisions JOIN subjects USING (subject_id) WHERE doc_id = $doc_id AND scheme = $scheme)
    AND NOT EXISTS (FROM no_subject_decisions WHERE doc_id = $doc_id AND scheme = $scheme)
    AND NOT EXISTS (FROM queue_choices WHERE doc_id = $doc_id);
