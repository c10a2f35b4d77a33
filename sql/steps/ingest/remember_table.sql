DELETE FROM ingested_tables WHERE path = $path;
INSERT INTO ingested_tables VALUES ($path, $bytes, $modified_ns, $options, $documents);
