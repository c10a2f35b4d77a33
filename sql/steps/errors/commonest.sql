-- The commonest of counted_terms, from which the languages and the archive's own words are learnt.
SELECT term, occurrences
FROM counted_terms JOIN terms USING (term_id)
WHERE NOT regexp_matches(term, '^[0-9.,]+$|[' || unspaced_scripts() || ']')
ORDER BY occurrences DESC, term
LIMIT $most;
