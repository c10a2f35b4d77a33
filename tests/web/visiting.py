"""A client of the application, and ways to read its pages and its archive."""

import lxml.html
from fastapi.testclient import TestClient

from ocrdb.web.app import create_app


def visit(path, address="http://localhost:8765", **options):
    return TestClient(create_app(path, **options), base_url=address)


def tree(response, status=200):
    assert response.status_code == status, response.text
    return lxml.html.fromstring(response.text)


def texts(page, xpath):
    return [" ".join(element.text_content().split()) for element in page.xpath(xpath)]


def rows(archive, query, *parameters):
    with archive.file.read() as db:
        return db.rows(query, parameters)


def doc_id(archive, ending):
    [(number,)] = rows(archive, "SELECT doc_id FROM documents WHERE ends_with(name, ?)", ending)
    return number
