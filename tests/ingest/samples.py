"""Small files to ingest."""

from PIL import Image, ImageDraw, ImageFont


def page_image(text):
    image = Image.new("L", (900, 160), 255)
    ImageDraw.Draw(image).text((40, 50), text, font=ImageFont.load_default(44), fill=0)
    return image


def write_scan(path, *texts):
    path.parent.mkdir(parents=True, exist_ok=True)
    first, *rest = map(page_image, texts)
    first.save(path, dpi=(300, 300), **({"save_all": True, "append_images": rest} if rest else {}))
    return path


def write_text(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def write_alto(path, word):
    return write_text(
        path,
        f"""<alto xmlns="http://www.loc.gov/standards/alto/ns-v3#">
        <Description><MeasurementUnit>pixel</MeasurementUnit></Description>
        <Layout><Page WIDTH="1800" HEIGHT="320"><PrintSpace><TextBlock><TextLine>
        <String CONTENT="{word}" HPOS="100" VPOS="100" WIDTH="400" HEIGHT="80" WC="0.9"/>
        </TextLine></TextBlock></PrintSpace></Page></Layout></alto>""",
    )


def rows(archive, query):
    with archive.file.read() as db:
        return db.rows(query)


def texts(archive):
    """Each document's text, by name."""
    query = "SELECT name, string_agg(text, '|' ORDER BY page_no) FROM documents NATURAL JOIN pages GROUP BY 1"
    return dict(rows(archive, query))


def labels(archive):
    return set(rows(archive, "SELECT name, subject FROM documents JOIN labels USING (doc_id)"))
