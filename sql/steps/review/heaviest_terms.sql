SELECT term, weight
FROM prototypes
WHERE model = $model AND subject = $subject AND kind = 'word' AND weight > 0
ORDER BY weight DESC, term
LIMIT $most;
