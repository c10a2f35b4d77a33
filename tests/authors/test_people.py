import pytest
from authors.test_command import rows

from ocrdb.authors.names import split_name

PEOPLE = {
    "Miriam Okafor": ["Miriam Okafor", "Miriam Okafor", "MIRIAM OKAFOR", "M. Okafor", "Miriam 0kafor"]
    + ["Miriarn Okafor", "Miriam Okafer", "Mirjam Okafor", "Miriam A. Okafor", "Okafor, Miriam"],
    "Hélène Duvivier": ["Hélène Duvivier", "Helene Duvivier"],
    "Maria Sandoval": ["Maria Sandoval", "Maria Sandoval"],
    "Mario Sandoval": ["Mario Sandoval"],
    "M. Sandoval": ["M. Sandoval"],
    "Tomas A. Brenner": ["Tomas A. Brenner"],
    "Tomas B. Brenner": ["Tomas B. Brenner"],
    "Wei Zhang": ["Wei Zhang", "Wei Zhang"],
    "Wei Zhong": ["Wei Zhong"],
    "青木 春菜": ["青木 春菜", "青木春菜"],
    "青木 透": ["青木 透"],
}
PRINTED = [(name, person) for person, names in PEOPLE.items() for name in names]


@pytest.fixture(scope="module")
def people(new_archive):
    archive = new_archive([{"id": str(number), "text": "words"} for number in range(len(PRINTED))])
    insert = "INSERT INTO tagged_authors (doc_id, author_no, name, family, given) VALUES (?, 1, ?, ?, ?)"
    with archive.file.write() as db:
        for doc_id, (name, _) in enumerate(PRINTED, 1):
            db.execute(insert, [doc_id, name, *split_name(name)[:2]])
    return archive


def test_variants_are_grouped_and_namesakes_kept_apart(people):
    assert rows(people, "SELECT name, person FROM person_documents ORDER BY doc_id") == PRINTED


@pytest.mark.parametrize("asked", ["Miriam Okafor", "okafor, miriam", "M. Okafor"])
def test_everything_by_an_author_is_one_query(people, asked):
    assert rows(people, f"SELECT person, count(*) FROM works_by('{asked}') GROUP BY ALL") == [
        ("Miriam Okafor", 10)
    ]
