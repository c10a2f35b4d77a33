-- The terms of each distinct run of text between white space, and how it was printed, one bit a trait.
SELECT
    split_terms(string) AS terms,
    length(string)::INTEGER AS characters,
    -- Marks that print seldom has, and that engines make of specks and stains.
    length(regexp_replace(string, '[^~^|\\{}<>_=¢¬¦«»■•©®™°¥§]+', '', 'g'))::INTEGER AS strays,
    regexp_matches(string, '^\PL*\p{Lu}\p{Ll}')::INTEGER  -- Capitalised
    + 2 * regexp_matches(string, '^\P{Ll}*\p{Lu}\P{Ll}*$')::INTEGER  -- CAPITALS
    + 4 * regexp_matches(string, '\p{Ll}\p{Lu}|\p{Lu}\p{Lu}\p{Ll}')::INTEGER  -- mIxed
    + 8 * regexp_matches(string, '[''’]\p{Ll}|\pL[''’]\pL')::INTEGER
    + 16 * regexp_matches(string, '\pL-|-\pL')::INTEGER
    + 32 * regexp_matches(string, '\pL[^\pL\pN\pM''’/-]+\pL')::INTEGER  -- bro.ken
    + 64 * regexp_matches(string, '\pL\.$')::INTEGER AS traits
FROM strings
ORDER BY string_no;
