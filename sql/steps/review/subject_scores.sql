CREATE OR REPLACE TEMP TABLE subject_scores AS
SELECT c.*, subject_caption(s) AS caption
FROM contingency AS c
JOIN subjects AS s USING (subject)
WHERE model = $model;

FROM subject_scores
ORDER BY
    CASE $order WHEN 'f1' THEN f1 WHEN 'precision' THEN "precision" WHEN 'recall' THEN recall WHEN 'examples' THEN -examples END,
    CASE $order WHEN 'subject' THEN lower(caption) END,
    subject
LIMIT $size OFFSET $skip;
