DELETE FROM listed WHERE doc_id NOT IN (SELECT doc_id FROM document_registry WHERE starts_with(name, $folder || '/'));
