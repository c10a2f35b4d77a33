-- After a vocabulary is loaded, joins each subject that was known only by a name to the one that the name
-- now resolves to (subject_matches). The number with most decisions survives, so models stay valid.
-- Leaves subject_merges(subject_id, subject, new_id, new_subject).
UPDATE subjects AS s SET broader = b.broader
FROM (
    SELECT d.subject, list(DISTINCT coalesce(p.subject, d.given) ORDER BY coalesce(p.subject, d.given)) AS broader
    FROM (SELECT subject, unnest(broader) AS given FROM defined_subjects) AS d
    LEFT JOIN subject_matches AS m USING (given)
    LEFT JOIN subjects AS p USING (subject_id)
    GROUP BY d.subject
    HAVING bool_or(p.subject <> d.given)
) AS b
WHERE b.subject = s.subject;

CREATE OR REPLACE TEMP TABLE subject_merges AS
WITH pairs AS (
    SELECT s.subject_id, m.subject_id AS described_id
    FROM subjects AS s
    JOIN subject_matches AS m ON m.given = coalesce(s.uri, s.label)
    WHERE NOT s.in_vocabulary AND (s.scheme = $scheme OR s.uri IS NOT NULL)
        AND m.subject_id IN (SELECT subject_id FROM subjects WHERE in_vocabulary)
    UNION ALL
    -- An earlier vocabulary's subject that has now gained a URI.
    SELECT s.subject_id, min(u.subject_id)
    FROM subjects AS s
    JOIN subjects AS u ON u.scheme = s.scheme AND subject_key(u.label) = subject_key(s.label)
    WHERE s.scheme = $scheme AND s.in_vocabulary AND s.uri IS NULL AND u.uri IS NOT NULL
        AND coalesce(s.notation = u.notation, true)
    GROUP BY s.subject_id
    HAVING count(*) = 1
), chained AS (
    SELECT p.subject_id, coalesce(next.described_id, p.described_id) AS described_id
    FROM pairs AS p LEFT JOIN pairs AS next ON next.subject_id = p.described_id
), members AS (
    FROM chained UNION SELECT described_id, described_id FROM chained
)
SELECT
    m.subject_id,
    s.subject,
    first(m.subject_id) OVER (PARTITION BY m.described_id ORDER BY uses DESC NULLS LAST, m.subject_id) AS new_id,
    described.subject AS new_subject
FROM members AS m
JOIN subjects AS s USING (subject_id)
JOIN subjects AS described ON described.subject_id = m.described_id
LEFT JOIN (SELECT subject_id, count(*) AS uses FROM subject_decisions GROUP BY ALL) AS u ON u.subject_id = m.subject_id;

-- A kind that labels gave outlasts the default one of a vocabulary that states none.
CREATE OR REPLACE TEMP TABLE surviving_subjects AS
SELECT s.* REPLACE (
    m.new_id AS subject_id,
    coalesce($kind, kept.kind) AS kind,
    CASE WHEN s.scheme = 'default' THEN kept.scheme ELSE s.scheme END AS scheme
)
FROM subjects AS s
JOIN subject_merges AS m ON m.subject_id = s.subject_id AND m.subject = m.new_subject
JOIN subjects AS kept ON kept.subject_id = m.new_id;

DELETE FROM subjects WHERE subject_id IN (SELECT subject_id FROM subject_merges);
INSERT INTO subjects FROM surviving_subjects ORDER BY subject_id;
INSERT INTO merged_subjects SELECT subject_id, new_id FROM subject_merges WHERE subject_id <> new_id ORDER BY ALL;

UPDATE subject_decisions AS d SET subject_id = m.new_id
FROM subject_merges AS m
WHERE m.subject_id = d.subject_id AND m.subject_id <> m.new_id;

-- An import that gave a document two names of one subject has given it one label.
DELETE FROM subject_decisions
WHERE rowid IN (
    SELECT rowid FROM subject_decisions
    WHERE source <> 'review' AND subject_id IN (SELECT new_id FROM subject_merges)
    QUALIFY row_number() OVER (PARTITION BY doc_id, subject_id, source ORDER BY decided_at) > 1
);

INSERT INTO redefined_subjects SELECT DISTINCT new_id FROM subject_merges;

SELECT count(*) FILTER (subject <> new_subject) FROM subject_merges;
