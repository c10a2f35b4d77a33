-- The terms of a text that are in a script without spaces.
SELECT list_filter(tokenize($text), lambda term: is_unspaced(term));
