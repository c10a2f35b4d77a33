SELECT *
FROM
    (SELECT count(*) AS pages, avg(accuracy) AS accuracy, count(*) FILTER (accuracy < 0.9) AS poor_pages FROM page_quality),
    (SELECT count(*) AS error_terms, coalesce(sum(occurrences), 0) AS occurrences FROM error_terms WHERE probability >= 0.5),
    (SELECT count(*) > 0 AS analysed FROM error_analysis);
