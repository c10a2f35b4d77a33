import pytest


@pytest.fixture
def write(tmp_path):
    """write(name, text) saves a file below the test's folder."""

    def save(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return save


@pytest.fixture
def texts(new_archive):
    with new_archive([{"id": name, "text": f"text {name}"} for name in "abc"]) as archive:
        yield archive


@pytest.fixture(scope="session")
def labels_of():
    """An archive's labels as sorted (name, subject) pairs."""

    def read(archive):
        with archive.file.read() as db:
            return db.rows("SELECT name, subject FROM labels JOIN documents USING (doc_id) ORDER BY ALL")

    return read
