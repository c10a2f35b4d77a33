INSERT INTO review_actions
SELECT coalesce(max(action_no), 0) + 1, $doc_id, $reviewer, $summary, $scheme, $subjects, $earlier, $from_queue
FROM review_actions;
