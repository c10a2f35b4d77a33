SELECT documents FROM ingested_tables
WHERE path = $path AND bytes = $bytes AND modified_ns = $modified_ns AND options = $options;
