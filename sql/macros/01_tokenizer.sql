-- A macro pastes its argument in wherever it is named, so list_transform binds a computed value once.

--- The characters of scripts that are written without spaces, as the inside of a regular expression class.
CREATE OR REPLACE MACRO unspaced_scripts() AS
    '\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\x{FF70}\x{FF9E}\x{FF9F}';

--- The tokenizer's first step, and the only one that looks across white space: joins words hyphenated
--- at a line end, and closes the gaps that OCR and line breaks leave in scripts without spaces.
CREATE OR REPLACE MACRO join_broken_words(raw_text) AS list_transform(
    [CASE
        WHEN regexp_matches(raw_text, '[-\x{AD}\x{AC}\x{2010}\x{2E17}][ \t\r]*\n')
        THEN regexp_replace(raw_text, '(\pL)[-\x{AD}\x{AC}\x{2010}\x{2E17}][ \t\r]*\n\s*(\pL)', '\1\2', 'g')
        ELSE raw_text
    END],
    lambda joined: CASE
        WHEN strlen(joined) = length(joined) THEN joined
        -- Twice, because a character between two gaps belongs to both matches.
        ELSE regexp_replace(
            regexp_replace(joined, '([' || unspaced_scripts() || '])[\s\x{3000}]+([' || unspaced_scripts() || '])', '\1\2', 'g'),
            '([' || unspaced_scripts() || '])[\s\x{3000}]+([' || unspaced_scripts() || '])', '\1\2', 'g'
        )
    END
)[1];

--- Folds letter case, ligatures and full and half widths, and drops invisible characters. Accents stay.
CREATE OR REPLACE MACRO fold_text(raw_text) AS nfc_normalize(translate(
    replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(
        lower(raw_text),
        'ﬀ', 'ff'), 'ﬁ', 'fi'), 'ﬂ', 'fl'), 'ﬃ', 'ffi'), 'ﬄ', 'ffl'), 'ﬅ', 'st'), 'ﬆ', 'st'),
        'æ', 'ae'), 'œ', 'oe'), 'ĳ', 'ij'), 'ß', 'ss'),
    'ſς０１２３４５６７８９ａｂｃｄｅｆｇｈｉｊｋｌｍｎｏｐｑｒｓｔｕｖｗｘｙｚ．，' || 'ｦｧｨｩｪｫｬｭｮｯｰｱｲｳｴｵｶｷｸｹｺｻｼｽｾｿﾀﾁﾂﾃﾄﾅﾆﾇﾈﾉﾊﾋﾌﾍﾎﾏﾐﾑﾒﾓﾔﾕﾖﾗﾘﾙﾚﾛﾜﾝ'
        || chr(65438) || chr(65439) || chr(173) || chr(8203) || chr(8204) || chr(8205) || chr(65279),
    'sσ0123456789abcdefghijklmnopqrstuvwxyz.,' || 'ヲァィゥェォャュョッーアイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワン'
        || chr(12441) || chr(12442)
));

--- The terms of a text whose broken words are already joined.
CREATE OR REPLACE MACRO split_terms(joined_text) AS list_transform([joined_text], lambda piece: CASE
    WHEN strlen(piece) = length(piece)
    THEN regexp_extract_all(lower(piece), '[0-9]+(?:[.,][0-9]+)+|[a-z0-9]+')
    ELSE flatten(list_transform(
        regexp_extract_all(
            regexp_replace(fold_text(piece), '[' || unspaced_scripts() || ']+', ' \0 ', 'g'),
            '[0-9]+(?:[.,][0-9]+)+|[\pL\pN\pM]+'
        ),
        lambda word: CASE
            WHEN length(word) > 2 AND regexp_matches(word, '^[' || unspaced_scripts() || ']')
            THEN list_transform(range(1, length(word)), lambda place: substring(word, place, 2))
            ELSE [word]
        END
    ))
END)[1];

--- The terms of a text, in order: the one tokenizer behind indexing, search and classify_text.
--- Stopwords and numbers such as 3.14 are kept. Scripts without spaces give pairs of characters.
CREATE OR REPLACE MACRO tokenize(raw_text) AS split_terms(join_broken_words(raw_text));
