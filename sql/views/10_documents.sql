--- Each document's standing title, abstract and affiliations: review, then catalogue, table and tagger.
--- field: title, abstract or affiliations.
--- value: The text.
--- source: review, catalog, table or tagger.
--- confidence: How likely the tagger is right, 0 to 1; 1 for a confirmed value.
CREATE OR REPLACE VIEW document_fields AS
SELECT *
FROM (
    SELECT doc_id, field, value, source, 1::FLOAT AS confidence FROM confirmed_fields
    UNION ALL
    SELECT doc_id, field, value, 'tagger', confidence FROM tagged_fields
)
QUALIFY row_number() OVER (
    PARTITION BY doc_id, field ORDER BY list_position(['review', 'catalog', 'table', 'tagger'], source)
) = 1;

--- One row for each document.
--- title: The confirmed title, or else the tagger's.
--- title_confirmed: Whether a person, a catalogue or a table gave the title.
--- title_confidence: How likely the title is right, 0 to 1.
--- abstract: The confirmed abstract, or else the tagger's.
--- affiliations: The authors' affiliations, as the tagger found them.
--- folder: The folder part of the name; empty where there is none.
CREATE OR REPLACE VIEW documents AS
SELECT
    d.doc_id,
    d.record_id::VARCHAR AS record_id,
    d.name,
    d.split,
    title.value AS title,
    coalesce(title.source <> 'tagger', false) AS title_confirmed,
    abstract.value AS abstract,
    d.changed_at,
    title.confidence AS title_confidence,
    affiliations.value AS affiliations,
    regexp_extract(d.name, '^(.*)/', 1) AS folder
FROM document_registry AS d
LEFT JOIN (FROM document_fields WHERE field = 'title') AS title USING (doc_id)
LEFT JOIN (FROM document_fields WHERE field = 'abstract') AS abstract USING (doc_id)
LEFT JOIN (FROM document_fields WHERE field = 'affiliations') AS affiliations USING (doc_id);

--- Every file and page that could not be read.
--- path: The file.
--- page_no: The page; NULL where the whole file failed.
--- reason: What went wrong.
CREATE OR REPLACE VIEW problems AS
SELECT p.doc_id, min(f.path) AS path, p.page_no, p.reason
FROM pages AS p
LEFT JOIN files AS f USING (doc_id, file_no)
WHERE p.status = 'failed'
GROUP BY ALL
UNION ALL
SELECT NULL, path, NULL, reason FROM failed_files;
