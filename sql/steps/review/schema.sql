-- The archive's own tables, views and macros, with their comments.
SELECT table_name, list({'name': column_name, 'type': data_type, 'description': comment} ORDER BY column_index)
FROM duckdb_columns()
WHERE database_name = current_database() AND NOT internal
GROUP BY table_name;
