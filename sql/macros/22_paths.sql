--- A path with forward slashes and composed accents, and without quotes, file:// or a leading ./ or ../.
CREATE OR REPLACE MACRO plain_path(given_path) AS regexp_replace(
    nfc_normalize(replace(trim(given_path, ' "'), '\', '/')), '^(file://|(\.\.?/)+)|/$', '', 'g'
);

--- A plain path without what differs between computers: letter case, and the long spelling of .tif and .jpg.
CREATE OR REPLACE MACRO path_key(given_path) AS replace(replace(lower(given_path), '.tiff', '.tif'), '.jpeg', '.jpg');

--- The number of parts in a plain path.
CREATE OR REPLACE MACRO path_depth(given_path) AS strlen(given_path) - strlen(replace(given_path, '/', '')) + 1;

--- The last parts of a plain path.
CREATE OR REPLACE MACRO path_ending(given_path, part_count) AS CASE
    WHEN part_count = 1 THEN parse_filename(given_path, 'forward_slash')
    ELSE array_to_string(list_slice(string_split(given_path, '/'), -part_count, -1), '/')
END;

--- A path without the extensions of scans, texts and OCR files. The id 10.1000/abc.123 has none.
CREATE OR REPLACE MACRO without_extension(given_path) AS regexp_replace(
    given_path,
    '(?i)(\.(tiff?|png|jpe?g|jp2|j2k|jpx|jpf|webp|gif|bmp|p[bgpn]m|pdf|txt|xml|alto|hocr|x?html?|page|abbyy|gz))+$',
    ''
);
