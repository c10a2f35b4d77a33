"""Each spelling of an author's name with its person, kept in memory because grouping reads every name."""

from typing import TYPE_CHECKING

from ocrdb.archive.database import Database

if TYPE_CHECKING:
    import pyarrow as pa

_latest: "dict[int | None, pa.Table]" = {}


def known_people(db: Database) -> "pa.Table":
    global _latest
    [(checksum,)] = db.step("review/names_checksum").fetchall()
    people = _latest.get(checksum)
    if people is None:
        people = db.table("SELECT name, person FROM author_variants WHERE name <> person")
        _latest = {checksum: people}
    return people
