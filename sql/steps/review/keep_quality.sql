DELETE FROM listed WHERE doc_id NOT IN (SELECT doc_id FROM document_quality WHERE quality_band(accuracy) = $quality);
