CREATE OR REPLACE TEMP TABLE tagged_pages (
    doc_id INTEGER,
    page_no INTEGER,
    turn INTEGER,
    origin VARCHAR,
    fields STRUCT(field VARCHAR, value VARCHAR, confidence FLOAT, box FLOAT[])[],
    boxes FLOAT[][],
    names STRUCT(name VARCHAR, family VARCHAR, given VARCHAR, confidence FLOAT, start INTEGER, length INTEGER)[],
    surest_name FLOAT
);
