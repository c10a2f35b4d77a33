SELECT term, likely_word, kind, probability, occurrences
FROM error_terms
WHERE probability >= 0.5
ORDER BY occurrences DESC, probability DESC, term
LIMIT $size OFFSET $skip;
