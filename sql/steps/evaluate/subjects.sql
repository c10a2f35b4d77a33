-- Each subject's row in a model's latest evaluation, the commonest first.
SELECT subject, label, examples, a, b, c, d, recall, "precision", f1, thin
FROM contingency
JOIN subjects USING (subject)
WHERE model = $model
ORDER BY a + c DESC, examples DESC, subject;
