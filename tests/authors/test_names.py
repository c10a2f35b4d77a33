import pytest

from ocrdb.authors.names import split_name


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("Edith Marlowe", ("Marlowe", "Edith", None)),
        ("T. J. Brenner", ("Brenner", "T. J.", None)),
        ("T.J.Brenner", ("Brenner", "T.J.", None)),
        ("Ada van der Dijk", ("van der Dijk", "Ada", None)),
        ("van Dijk, Ada, 1901-1980.", ("van Dijk", "Ada", None)),
        ("Brenner, T. J. (Tomas Jan), author.", ("Brenner", "T. J.", None)),
        ("Marlowe, Edith.", ("Marlowe", "Edith", None)),
        ("DUVIVIER Hélène", ("DUVIVIER", "Hélène", None)),
        ("Hélène SAINT CLAIR", ("SAINT CLAIR", "Hélène", None)),
        ("Wei LI", ("LI", "Wei", None)),
        ("Brenner TJ", ("Brenner", "TJ", None)),
        ("Dr. Luis Sandoval, Jr.", ("Sandoval", "Luis", "Jr.")),
        ("Sandoval, Luis, III", ("Sandoval", "Luis", "III")),
        ("Sukarna", ("Sukarna", None, None)),
        ("青木 春菜", ("青木", "春菜", None)),
        ("青木, 春菜", ("青木", "春菜", None)),
        ("佐々木透", ("佐々木", "透", None)),
    ],
)
def test_split_name(name, parts):
    assert split_name(name) == parts
