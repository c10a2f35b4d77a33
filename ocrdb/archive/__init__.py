"""The file: connection, lock, schema, merge, compact and check."""
