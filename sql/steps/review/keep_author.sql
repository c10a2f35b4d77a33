-- The author is named as a person or by one of the person's spellings, or else typed as part of a name.
DELETE FROM listed WHERE doc_id NOT IN (
    SELECT doc_id FROM people
    WHERE person IN (SELECT person FROM people WHERE name = $author) OR contains(lower(person), lower($author))
    QUALIFY rank() OVER (ORDER BY person = $author OR person IN (SELECT person FROM people WHERE name = $author) DESC) = 1
);
