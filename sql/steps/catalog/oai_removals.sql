-- The next removed documents of a harvest, or the one whose record_id is $only.
SELECT record_id::VARCHAR AS id, max(removed_at) AS last_removed
FROM removed_documents ANTI JOIN document_registry USING (record_id)
WHERE record_id::VARCHAR > $after AND coalesce(record_id::VARCHAR = $only, true)
GROUP BY record_id
HAVING last_removed >= $start AND last_removed < $end
ORDER BY id
LIMIT $most;
