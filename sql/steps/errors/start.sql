-- Clears the way for a full analysis with the dictionary own_words(term).
DELETE FROM error_terms;
DELETE FROM page_errors;
DELETE FROM error_analysis;
DELETE FROM dictionary_terms;
INSERT INTO dictionary_terms SELECT term FROM own_words;
INSERT INTO error_analysis VALUES ([], $words, 0, 0, '{"words": 0, "counts": []}');
