-- Stores the keys of the JSON object in $path. Shorter terms are never compared by spelling.
INSERT INTO listed_words
SELECT $language, CASE WHEN strlen(word) = length(word) THEN word ELSE fold_text(word) END
FROM (SELECT unnest(json_keys(json)) AS word FROM read_json_objects($path, maximum_object_size = 50000000))
WHERE length(word) > 2 AND NOT contains(word, '''');
