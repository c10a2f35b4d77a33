"""Each document's authors as people, kept in memory because grouping spellings reads every name."""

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
        people = db.step_table("review/people")
        _latest = {checksum: people}
    return people
