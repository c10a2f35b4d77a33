-- A macro pastes its argument in wherever it is named, so tokenize binds its own once, with list_transform.
-- Its two steps do not: a lambda compiles its regular expressions anew for every 2,048 rows.

--- The characters of scripts that are written without spaces, as the inside of a regular expression class.
CREATE OR REPLACE MACRO unspaced_scripts() AS
    '\x{E01}-\x{EFF}\x{1000}-\x{109F}\x{1780}-\x{17FF}' -- Thai, Lao, Myanmar, Khmer
    || '\x{3041}-\x{30FA}\x{30FC}-\x{30FF}\x{FF66}-\x{FF9F}' -- kana
    || '\x{3005}-\x{3007}\x{3400}-\x{9FFF}\x{F900}-\x{FAFF}\x{20000}-\x{3FFFF}'; -- Han

--- A pattern for a hyphen at a line end, with the letter before it and the one after as its two groups.
CREATE OR REPLACE MACRO hyphenation_pattern() AS
    '([A-Za-z\x{C0}-\x{1FFF}\x{FB00}-\x{FB06}])[-\x{AD}\x{AC}\x{2010}\x{2E17}][ \t\r]*\n\s*([A-Za-z\x{C0}-\x{1FFF}\x{FB00}-\x{FB06}])';

--- Joins words that are hyphenated at a line end.
CREATE OR REPLACE MACRO join_hyphens(raw_text) AS
    regexp_replace(raw_text, hyphenation_pattern(), '\1\2', 'g');

--- Closes every other gap between characters of a script without spaces, since two matches cannot share one.
CREATE OR REPLACE MACRO close_gaps(raw_text) AS
    regexp_replace(raw_text, '([' || unspaced_scripts() || '])[\s\x{3000}]+([' || unspaced_scripts() || '])', '\1\2', 'g');

--- The tokenizer's first step, and the only one that looks across white space: joins words hyphenated
--- at a line end, and closes the gaps that OCR and line breaks leave in scripts without spaces.
CREATE OR REPLACE MACRO join_broken_words(raw_text) AS CASE
    WHEN strlen(raw_text) = length(raw_text) AND NOT regexp_matches(raw_text, '-[ \t\r]*\n') THEN raw_text
    WHEN regexp_matches(raw_text, '[' || unspaced_scripts() || ']') THEN close_gaps(close_gaps(join_hyphens(raw_text)))
    ELSE join_hyphens(raw_text)
END;

--- A pattern for the characters on which fold_text may do more than lower does.
CREATE OR REPLACE MACRO foldable_pattern() AS
    '[\x{AD}ÆßæİĲĳŒœſ\x{300}-\x{36F}ς\x{374}-\x{387}\x{590}-\x{2001}\x{200B}-\x{200D}\x{2126}-\x{212B}\x{3099}\x{309A}\x{F900}-\x{FEFF}．，０-９Ａ-Ｚａ-ｚ\x{FF66}-\x{FF9F}]';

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
CREATE OR REPLACE MACRO split_terms(joined_text) AS CASE
    WHEN strlen(joined_text) = length(joined_text)
    THEN regexp_extract_all(lower(joined_text), '[0-9]+(?:[.,][0-9]+)+|[a-z0-9]+')
    ELSE flatten(list_transform(
        regexp_extract_all(
            CASE
                -- Folding is slow, and most text has nothing to fold but letter case.
                WHEN regexp_matches(joined_text, foldable_pattern() || '|[' || unspaced_scripts() || ']')
                THEN regexp_replace(fold_text(joined_text), '[' || unspaced_scripts() || ']+', ' \0 ', 'g')
                ELSE lower(joined_text)
            END,
            '[0-9]+(?:[.,][0-9]+)+|[\pL\pN\pM]+'
        ),
        lambda word: CASE
            WHEN length(word) > 2 AND regexp_matches(word, '^[' || unspaced_scripts() || ']')
            THEN list_transform(range(1, length(word)), lambda place: substring(word, place, 2))
            ELSE [word]
        END
    ))
END;

--- The terms of a text, in order: the one tokenizer behind indexing, search and classify_text.
--- Stopwords and numbers such as 3.14 are kept. Scripts without spaces give pairs of characters.
CREATE OR REPLACE MACRO tokenize(raw_text) AS
    list_transform(list_transform([raw_text], lambda raw: join_broken_words(raw)), lambda joined: split_terms(joined))[1];
