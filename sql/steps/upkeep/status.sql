SELECT
    (SELECT format_version FROM archive_info) AS format_version,
    (SELECT count(*) FROM document_registry) AS documents,
    count(*) AS pages,
    count(*) FILTER (status = 'ok') AS pages_ok,
    count(*) FILTER (status = 'blank') AS pages_blank,
    count(*) FILTER (status = 'unreadable') AS pages_unreadable,
    count(*) FILTER (status = 'pending') AS pages_pending,
    count(*) FILTER (status = 'failed') AS pages_failed,
    (SELECT count(*) FROM failed_files) AS files_failed,
    (SELECT count(*) FROM terms) AS terms,
    (SELECT count(*) FROM subjects) AS subjects,
    (SELECT count(DISTINCT doc_id) FROM judged_documents) AS documents_labelled,
    (SELECT count(*) FROM document_registry WHERE split = 'test') AS documents_held_out,
    (SELECT coalesce(list(model ORDER BY model), []) FROM models) AS models,
    (SELECT count(DISTINCT doc_id) FROM model_predictions) AS documents_classified,
    (SELECT count(DISTINCT doc_id) FROM authors) AS documents_with_authors,
    (SELECT count(*) FROM error_terms WHERE probability >= 0.5) AS error_terms
FROM pages;
