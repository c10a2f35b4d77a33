-- Pairs records with the documents that their keys name.
-- Reads record_keys(record_no, key) and target_paths(target_no, path). A key that begins with a slash is a path,
-- and fits by its longest ending that any target has; any other key must fit whole. Extensions may differ.
-- Leaves key_links(record_no, target_no, key), in which target_no is NULL for a record that is ambiguous.
CREATE OR REPLACE TEMP MACRO without_extension(path) AS
regexp_replace(path, '\.(pdf|tiff?|jpe?g|jp2|jpx|png|webp|gif|bmp|txt|xml|hocr|html?)$', '');

CREATE OR REPLACE TEMP MACRO last_parts(parts) AS
list_transform(range(1, least(len(parts), 8) + 1), lambda n: array_to_string(parts[-n:], '/'));

CREATE OR REPLACE TEMP TABLE split_targets AS
SELECT target_no, parts, without_extension(parts[-1]) AS stem
FROM (SELECT target_no, string_split(lower(nfc_normalize(replace(path, '\', '/'))), '/') AS parts FROM target_paths);

CREATE OR REPLACE TEMP TABLE split_keys AS
SELECT record_no, key, parts, without_extension(parts[-1]) AS stem
FROM (SELECT record_no, key, string_split(lower(nfc_normalize(key)), '/') AS parts FROM record_keys)
WHERE stem IN (SELECT stem FROM split_targets);

-- Endings are counted before they are joined, so that 10,000 boxes that each hold an 0001.tif cost no more than that.
CREATE OR REPLACE TEMP TABLE key_fits AS
WITH target_endings AS (
    SELECT ending, min(target_no) AS target_no, min(target_no) = max(target_no) AS is_one_target
    FROM (
        SELECT target_no, unnest([whole, without_extension(whole)]) AS ending
        FROM (SELECT target_no, unnest(last_parts(parts)) AS whole FROM split_targets SEMI JOIN split_keys USING (stem))
    )
    GROUP BY ending
), key_endings AS (
    SELECT record_no, key, whole, unnest([whole, without_extension(whole)]) AS ending
    FROM (
        SELECT
            record_no, key,
            unnest(CASE WHEN starts_with(key, '/') THEN last_parts(parts) ELSE [array_to_string(parts, '/')] END) AS whole
        FROM split_keys
    )
)
SELECT
    record_no, key, ending, target_no, is_one_target,
    2 * len(string_split(ending, '/')) + (ending = whole)::INTEGER AS closeness
FROM key_endings JOIN target_endings USING (ending)
QUALIFY row_number() OVER (PARTITION BY record_no, key ORDER BY closeness DESC) = 1;

CREATE OR REPLACE TEMP TABLE key_links AS
WITH closest AS (
    -- Where records compete for a target, those that name more of its path win.
    FROM key_fits WHERE is_one_target
    QUALIFY closeness = max(closeness) OVER (PARTITION BY target_no)
), uncontested AS (
    FROM closest
    QUALIFY min(record_no) OVER (PARTITION BY target_no) = max(record_no) OVER (PARTITION BY target_no)
), linked AS (
    SELECT record_no, min(target_no) AS target_no FROM uncontested GROUP BY record_no HAVING min(target_no) = max(target_no)
)
SELECT record_no, linked.target_no, ltrim(min(key), '/') AS key
FROM key_fits LEFT JOIN linked USING (record_no)
GROUP BY record_no, linked.target_no;
