-- The author is named as a person, or else typed as part of a name.
DELETE FROM listed WHERE doc_id NOT IN (
    SELECT doc_id FROM listed_people
    WHERE contains(lower(person), lower($author))
    QUALIFY rank() OVER (ORDER BY person = $author DESC) = 1
);
