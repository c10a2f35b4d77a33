import pytest


@pytest.fixture(scope="session")
def archive_of(new_archive):
    """archive_of(name=text, ...) gives an archive of one-page documents."""
    return lambda **texts: new_archive([{"id": name, "text": text} for name, text in texts.items()])
