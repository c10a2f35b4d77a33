-- Queries that an analyst asks. Each starts with its title after three dashes, then says what it is for.
-- The console lists them, the tests run them, and `make docs` writes docs/cookbook.md from them.

--- What is the archive about?
-- Each subject's documents: those that people labelled, and those that only the model gives it.
SELECT coalesce(s.label, subject) AS heading,
       count(DISTINCT doc_id) FILTER (confirmed) AS confirmed,
       count(DISTINCT doc_id) FILTER (NOT confirmed) AS suggested
FROM (
    SELECT doc_id, subject, true AS confirmed FROM labels
    UNION ALL
    SELECT doc_id, subject, false FROM suggestions WHERE is_open
)
JOIN subjects AS s USING (subject)
GROUP BY ALL
ORDER BY count(*) DESC, heading;

--- Which suggestions can I trust most?
-- The subjects that no person has settled yet, surest first.
SELECT d.name, d.title, s.subject, round(s.probability, 2) AS probability
FROM suggestions AS s
JOIN documents AS d USING (doc_id)
WHERE s.is_open
ORDER BY s.probability DESC, d.name
LIMIT 50;

--- Which documents fall between two subjects?
-- The documents whose two best subjects are closest. They are worth a person's time.
SELECT d.name, a.subject AS best, b.subject AS runner_up, round(a.probability - b.probability, 2) AS lead
FROM predictions AS a
JOIN predictions AS b USING (model, doc_id)
JOIN document_registry AS d USING (doc_id)
WHERE a.rank = 1 AND b.rank = 2 AND NOT a.trained_on
ORDER BY lead, d.name
LIMIT 20;

--- Which words stand for each subject?
-- The ten heaviest words of each prototype.
SELECT model, subject, max_by(term, weight, 10) AS words
FROM prototypes
WHERE kind = 'word'
GROUP BY ALL
ORDER BY ALL;

--- Why did a document get its subject?
-- The largest parts of one score. Put your own doc_id in place of the 1.
SELECT p.subject, e.part, e.term, round(e.contribution, 3) AS contribution
FROM (SELECT subject FROM predictions WHERE doc_id = 1 AND rank = 1 AND model = 'default') AS p,
     explain_subject(1, p.subject) AS e
ORDER BY abs(e.contribution) DESC
LIMIT 15;

--- What subject would a new text get?
-- The stored model classifies any text, with no Python.
SELECT subject, round(probability, 3) AS probability, assigned
FROM classify_text('The pumps lift water from the reservoir to the treatment works.');

--- Which subjects does the model get wrong?
-- The latest evaluation by subject, weakest first. A thin subject has too few documents for its score to mean much.
SELECT model, subject, examples, a AS hits, b AS false_alarms, c AS misses, round(f1, 2) AS f1, thin
FROM contingency
ORDER BY f1, subject;

--- Which subjects are taken for each other?
-- Held-out documents that lost one subject and were given another.
SELECT model, missed.subject AS labelled, given.subject AS assigned, count(*) AS documents
FROM held_out_scores AS missed
JOIN held_out_scores AS given USING (model, doc_id)
WHERE missed.labelled AND NOT missed.assigned AND given.assigned AND NOT given.labelled
GROUP BY ALL
ORDER BY documents DESC, labelled;

--- Do poor scans get the wrong subjects?
-- How often the best subject of a held-out document is right, by the estimated accuracy of its OCR.
SELECT h.model, floor(q.accuracy * 20) / 20 AS accuracy_from, count(*) AS documents,
       round(avg(h.labelled::INTEGER), 2) AS share_right
FROM held_out_scores AS h
JOIN document_quality AS q USING (doc_id)
WHERE h.rank = 1
GROUP BY ALL
ORDER BY ALL;

--- Where is a phrase mentioned?
-- The best pages, with misreadings found too.
SELECT name, page_no, misread, snippet
FROM search('"power station"', top := 20);

--- Under which subjects does a word turn up?
-- matching_documents gives every match without snippets, which suits counting.
SELECT subject, count(*) AS documents
FROM matching_documents('water')
JOIN labels USING (doc_id)
GROUP BY subject
ORDER BY documents DESC, subject;

--- Which documents on one subject mention a word?
-- `among` keeps a search to a list of documents.
SELECT name, page_no, snippet
FROM search('water', among := (SELECT coalesce(list(doc_id), []) FROM labels WHERE subject = 'Public health'));

--- How is a word used?
-- A concordance, with the box of each occurrence.
SELECT name, page_no, before, text, after, x0, y0, x1, y1
FROM term_in_context('pressure', words := 5)
LIMIT 100;

--- What is related to this document, and was it scanned twice?
-- Put your own doc_id in place of the 1.
SELECT name, round(similarity, 2) AS similarity, round(overlap, 2) AS overlap, second_scan
FROM similar_documents(1);

--- Which boxes should be scanned again?
-- Folders by estimated accuracy, worst first. No transcription is needed.
SELECT folder, documents, pages, poor_pages, round(accuracy, 3) AS accuracy
FROM folder_quality
ORDER BY accuracy, folder;

--- Which pages are the worst?
-- The twenty least accurate pages, with the files to open.
SELECT f.path, p.page_no, round(q.accuracy, 3) AS accuracy, q.error_words, q.words
FROM page_quality AS q
JOIN pages AS p USING (doc_id, page_no)
JOIN files AS f USING (doc_id, file_no)
WHERE q.accuracy IS NOT NULL
ORDER BY q.accuracy, f.path
LIMIT 20;

--- Which words are misread most, and as what?
-- Each word with its commonest wrong forms.
SELECT likely_word, sum(occurrences) AS occurrences, max_by(term, occurrences, 8) AS read_as
FROM error_terms
WHERE probability >= 0.5 AND kind = 'misspelling'
GROUP BY likely_word
ORDER BY occurrences DESC, likely_word
LIMIT 30;

--- Which letters do the scanner and engine confuse?
-- An empty side is a character lost or added.
SELECT seen, meant, occurrences, example
FROM confusions
ORDER BY occurrences DESC, seen, meant
LIMIT 20;

--- Has a model learnt misreadings?
-- The share of each model's words that are probably OCR errors. Pruning rare words lowers it.
SELECT model, terms, misspellings, round(share, 3) AS share
FROM model_misspellings;

--- Who writes most, and on what?
-- One row a person, whatever the spelling of the name.
SELECT person, count(DISTINCT doc_id) AS documents,
       list(DISTINCT subject ORDER BY subject) FILTER (subject IS NOT NULL) AS subjects
FROM person_documents
LEFT JOIN labels USING (doc_id)
GROUP BY person
ORDER BY documents DESC, person
LIMIT 30;

--- Who writes with whom?
-- Pairs of authors, by the number of documents that they share.
WITH credits AS MATERIALIZED (SELECT DISTINCT person, doc_id FROM person_documents)
SELECT a.person, b.person AS coauthor, count(*) AS documents
FROM credits AS a
JOIN credits AS b ON a.doc_id = b.doc_id AND a.person < b.person
GROUP BY ALL
ORDER BY documents DESC, a.person, coauthor
LIMIT 30;

--- Who has written about a word?
-- A search joined with authors.
SELECT person, count(DISTINCT doc_id) AS documents
FROM matching_documents('reservoir')
JOIN person_documents USING (doc_id)
GROUP BY person
ORDER BY documents DESC, person;

--- Which authors' names need checking?
-- The names that the tagger is least sure of.
SELECT d.name AS document, a.name AS author, round(a.confidence, 2) AS confidence
FROM authors AS a
JOIN document_registry AS d USING (doc_id)
WHERE NOT a.confirmed
ORDER BY a.confidence, document
LIMIT 30;

--- How complete is the catalogue?
-- How many records in each folder have a title, an author and a subject.
SELECT folder, count(*) AS records, count(title) AS with_title,
       count(*) FILTER (authors <> []) AS with_author,
       count(*) FILTER (confirmed_subjects <> []) AS with_subject,
       count(*) FILTER (confirmed_subjects = [] AND suggested_subjects <> []) AS with_suggestion_only
FROM catalog
GROUP BY folder
ORDER BY folder;
