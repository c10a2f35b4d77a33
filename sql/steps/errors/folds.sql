-- The misspellings among found_terms that are sure enough to fold, and whose word is not itself folded.
WITH sure AS (
    SELECT term, likely_word FROM found_terms WHERE kind = 'misspelling' AND probability * certainty >= 0.5
)
SELECT term, likely_word FROM sure WHERE likely_word NOT IN (SELECT term FROM sure) ORDER BY term;
