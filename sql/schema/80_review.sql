--- What was done on the review page or with decide(), so that it can be undone. The decisions themselves
--- are in subject_decisions, confirmed_fields and confirmed_authors.
--- action_no: A later action has a higher number.
--- reviewer: The browser or name whose undo takes the action back; empty where none was given.
--- summary: The action in words.
--- subjects: The subjects that it accepted or rejected; a NULL among them for the decision that none applies.
--- earlier: The review's title and authors that it replaced, as JSON; null where there was none.
--- from_queue: Whether it took the document from the review queue.
CREATE TABLE IF NOT EXISTS review_actions (
    action_no BIGINT NOT NULL,
    doc_id INTEGER NOT NULL,
    reviewer VARCHAR NOT NULL,
    summary VARCHAR NOT NULL,
    scheme VARCHAR NOT NULL,
    subjects VARCHAR[] NOT NULL,
    earlier VARCHAR NOT NULL,
    from_queue BOOLEAN NOT NULL
);
