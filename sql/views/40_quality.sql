--- Each page's estimated accuracy, which needs no transcription.
--- accuracy: The estimated share of characters read right; 0 for an unreadable page, NULL where nothing is known.
--- basis: errors (from `ocrdb errors`, with confidences where there are any), confidence (the engine's alone) or status.
--- words: The number of terms that a word list could judge; NULL until `ocrdb errors` has run.
--- error_words: How many of those are flagged as misreadings.
--- confidence: The engine's mean confidence.
CREATE OR REPLACE VIEW page_quality AS
WITH estimates AS (
    SELECT
        p.doc_id, p.page_no, p.status, p.confidence, e.words, e.error_words,
        CASE WHEN e.words > 0 THEN e.wrong_characters / e.characters END AS by_errors,
        0.6 * (1 - p.confidence) AS by_confidence
    FROM pages AS p
    LEFT JOIN (FROM page_errors SEMI JOIN text_revisions USING (doc_id, revision)) AS e USING (doc_id, page_no)
)
SELECT
    doc_id,
    page_no,
    CASE status
        WHEN 'unreadable' THEN 0
        WHEN 'ok' THEN 1 - coalesce((by_errors + by_confidence) / 2, by_errors, by_confidence)
    END::FLOAT AS accuracy,
    CASE
        WHEN status = 'unreadable' THEN 'status'
        WHEN status = 'ok' AND by_errors IS NOT NULL THEN 'errors'
        WHEN status = 'ok' AND by_confidence IS NOT NULL THEN 'confidence'
    END AS basis,
    words,
    error_words,
    confidence
FROM estimates;

--- Each document's estimated accuracy.
--- pages: The number of pages.
--- accuracy: The mean of its pages' accuracies; NULL where none is known.
--- worst_page: The page_no of its least accurate page.
--- worst_accuracy: That page's accuracy.
--- poor_pages: The number of pages with an accuracy below 0.9.
--- words: The number of terms that a word list could judge.
--- error_words: How many of those are flagged as misreadings.
--- basis: errors, confidence or status, as in page_quality; the first of these in the alphabet, where pages differ.
CREATE OR REPLACE VIEW document_quality AS
SELECT d.doc_id, d.name, coalesce(q.pages, 0) AS pages, q.* EXCLUDE (doc_id, pages)
FROM document_registry AS d
LEFT JOIN (
    SELECT
        doc_id,
        count(*) AS pages,
        avg(accuracy) AS accuracy,
        arg_min(page_no, accuracy::DOUBLE + page_no * 1e-12) AS worst_page,
        min(accuracy) AS worst_accuracy,
        count(*) FILTER (accuracy < 0.9) AS poor_pages,
        sum(words)::BIGINT AS words,
        sum(error_words)::BIGINT AS error_words,
        min(basis) AS basis
    FROM page_quality
    GROUP BY doc_id
) AS q USING (doc_id);

--- Each folder's estimated accuracy: which boxes to scan again.
--- folder: The folder part of the documents' names; empty where there is none.
--- documents: The number of documents directly in it.
--- pages: The number of their pages.
--- accuracy: The mean of those pages' accuracies.
--- poor_pages: The number of pages with an accuracy below 0.9.
CREATE OR REPLACE VIEW folder_quality AS
SELECT
    d.folder,
    count(DISTINCT doc_id) AS documents,
    count(q.page_no) AS pages,
    avg(q.accuracy) AS accuracy,
    count(*) FILTER (q.accuracy < 0.9) AS poor_pages
FROM documents AS d
LEFT JOIN page_quality AS q USING (doc_id)
GROUP BY d.folder;
