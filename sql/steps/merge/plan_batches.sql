-- Cuts the documents into batches of about $batch_bytes of text.
UPDATE copies SET batch = sizes.batch
FROM (
    SELECT doc_id, sum(sum(strlen(text) + 100)) OVER (ORDER BY doc_id) // $batch_bytes AS batch
    FROM merged_archive.pages
    GROUP BY doc_id
) AS sizes
WHERE sizes.doc_id = copies.from_id;

SELECT count(*) FILTER (is_new), count(*) FILTER (NOT is_new), coalesce(max(batch) + 1, 0) FROM copies;
