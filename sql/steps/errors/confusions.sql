-- Sums the confusions of the error terms that are sure.
DELETE FROM confusions;
INSERT INTO confusions
SELECT pair.seen, pair.meant, sum(occurrences), count(DISTINCT term), arg_min(term, (-occurrences, term))
FROM (SELECT term, occurrences, unnest(misread) AS pair FROM error_terms WHERE probability >= 0.5 AND certainty >= 0.5)
GROUP BY ALL
ORDER BY sum(occurrences) DESC, pair.seen, pair.meant;
