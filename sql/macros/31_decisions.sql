--- The part of a score that comes from finding this share of the subject's own label in the document.
CREATE OR REPLACE MACRO label_part(share_found, label_weight, whole_label_weight) AS
    share_found * label_weight + CASE WHEN share_found > 0.999 THEN whole_label_weight ELSE 0 END;

--- Log-odds as a probability. For softmax, log_total is ln(sum(exp(log_odds))) over all subjects.
CREATE OR REPLACE MACRO link_probability(link, log_odds, log_total) AS
    CASE link WHEN 'softmax' THEN exp(log_odds - log_total) ELSE 1 / (1 + exp(least(-log_odds, 700))) END;

--- Keeps a probability under 0.8, and in its order, where the document is unlike the subject's examples.
CREATE OR REPLACE MACRO tempered(probability, similarity, familiar_similarity, score, familiar_score) AS
    CASE
        WHEN similarity < familiar_similarity OR score < familiar_score
        THEN least(probability, 0.6 + (probability - 0.6) * 0.475)
        ELSE probability
    END;

--- Whether a subject is assigned. A document with no word that the model knows gets none.
CREATE OR REPLACE MACRO is_assigned(probability, place, has_words, threshold, assign_best, single_label, cutoff) AS
    has_words AND CASE
        WHEN cutoff IS NOT NULL THEN probability >= cutoff AND (place = 1 OR NOT single_label)
        WHEN single_label THEN place = 1
        ELSE probability >= threshold OR (place = 1 AND assign_best)
    END;

--- The F-measure of a contingency table; 0 where nothing was rightly assigned.
CREATE OR REPLACE MACRO f_measure(a, b, c, beta := 1) AS
    CASE WHEN a = 0 THEN 0 ELSE (beta * beta + 1) * a / ((beta * beta + 1) * a + b + beta * beta * c) END;

--- A weight of Rocchio's prototype, from a term's summed weights inside and outside the subject.
CREATE OR REPLACE MACRO rocchio_weight(inside, members, outside, others, beta, gamma) AS
    greatest(0, beta * inside / greatest(members, 1) - gamma * outside / greatest(others, 1));

--- A sum in fixed point, to about eleven places, so that the order in which threads add does not show.
CREATE OR REPLACE MACRO steady_sum(addend) AS sum((addend * 68719476736)::BIGINT)::DOUBLE / 68719476736;
