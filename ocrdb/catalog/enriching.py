"""A document's MARC record: the imported one with our fields added, or a new minimal one."""

import re
from collections.abc import Iterator

from ocrdb.catalog.entries import Entry, RecordOptions, Statement
from ocrdb.catalog.facts import DEVISED_TITLE, OUR_NUMBER, summary_in, title_in
from ocrdb.catalog.headings import SUBJECT_TAGS, names_subject
from ocrdb.catalog.people import NAME_TAGS, Person, author_fields, person_in
from ocrdb.catalog.provenance import Provenance, add_with_provenance, links_of, machine_made
from ocrdb.catalog.subject_fields import Subject, as_heading, field_for
from ocrdb.catalog.text import clipped, one_line, words_of
from ocrdb.readers.marc_record import NEW_LEADER, Record, make_field, value, values

Addition = tuple[str, Provenance | None]
# A field may hold 9,999 bytes; this leaves room for its indicators, codes and link.
LONGEST_TEXT = 9900
LONGEST_NAME = 500
# After the date entered: dates, place and language unknown; online; the rest not coded.
_FIXED_DATA = "nuuuuuuuuxx |||||o|||||||| ||und d"
_ARTICLE = re.compile(
    r"(?!a (?:priori|posteriori|la |to |is |& )"
    r"|el salvador|el nino|la salle|las vegas|los (?:alamos|angeles))"
    r"""["'\[(*]*(?:(?:an?|the|das|de[mr]|ein(?:e[mnrs]?)?|el|gli|il|l[aeo]s?|os|uma?|un[aeo]?)[ )\]]|l')"""
    r"""[ "'\[(*]*""",
    re.IGNORECASE,
)


def record_for(entry: Entry, options: RecordOptions, most_additions: int | None = None) -> Record:
    """`most_additions` keeps only the surest of our fields, for a record that would be too long."""
    if entry.imported is None:
        record = _minimal_record(entry, options)
    else:
        record = Record.from_text(entry.imported)
        _drop_outdated_guesses(record, entry, options)
        _apply_review(record, entry)
    names = list(_names(record, entry, options))
    additions = [*_title(record, entry, names), *_abstract(record, entry), *names, *_subjects(record, entry)]
    if options.base_url and not any(
        entry.link(options) in values(field, "u") for field in record.tagged("856")
    ):
        additions += [(_link(entry, options), None)] if entry.path else []
    if most_additions is not None:
        surest = sorted(additions, key=lambda addition: -(addition[1].confidence or 0) if addition[1] else -2)
        additions = surest[:most_additions]
    is_altered = bool(additions or entry.rejected or entry.reviewed)
    if (
        is_altered
        and not entry.has_own_number
        and not any(OUR_NUMBER in field for field in record.tagged("035"))
    ):
        additions.append((make_field("035", "  ", [("a", OUR_NUMBER + entry.record_id)]), None))
    if additions:
        add_with_provenance(record, additions)
    return record


def _minimal_record(entry: Entry, options: RecordOptions) -> Record:
    changed, entered = f"{entry.changed_at:%Y%m%d%H%M%S}.0", f"{entry.added_at:%y%m%d}"
    fields = ["001" + entry.record_id, "003ocrdb", "005" + changed, "008" + entered + _FIXED_DATA]
    if entry.path:
        pages = f" ({entry.pages} page{'s' * (entry.pages != 1)})" if entry.pages else ""
        fields.append(make_field("300", "  ", [("a", "1 online resource" + pages)]))
    return Record(NEW_LEADER, [*fields, _link(entry, options)])


def _link(entry: Entry, options: RecordOptions) -> str:
    link = entry.link(options)
    method = "4" if link.startswith("http") else "7" if link.startswith("file:") else " "
    parts = [("u", clipped(one_line(link), LONGEST_TEXT)), ("2", "file" if method == "7" else None)]
    return make_field("856", method + "0", parts)


def _drop_outdated_guesses(record: Record, entry: Entry, options: RecordOptions) -> None:
    """Our earlier fields go once the process that made them has run again, or a person has spoken."""
    if "\x1faocrdb " not in (entry.imported or ""):
        return
    confirmed = [subject for subject, provenance in entry.subjects if provenance is None]
    settled = (
        ["245"] * bool(entry.title) + ["520"] * bool(entry.abstract) + [*NAME_TAGS] * bool(entry.authors)
    )
    settled += NAME_TAGS if "authors" in entry.reviewed else ()
    outdated = [
        field
        for field, origin in machine_made(record).items()
        if origin.is_ours
        and not field.startswith("883")
        and (
            origin.process.startswith(entry.redone)
            or (origin.confidence or 0) < round(options.min_confidence, 3)
            or field[:3] in settled
            or _names_any(field, confirmed)
        )
    ]
    _remove(record, outdated)


def _apply_review(record: Record, entry: Entry) -> None:
    """A decision made in review is the one thing that outranks the record's own fields."""
    overruled = (
        [field for field in record.fields if _names_any(field, entry.rejected)] if entry.rejected else []
    )
    if "authors" in entry.reviewed:
        kept = {person.key for person, _ in entry.authors}
        authors = author_fields(record, record.tagged(*NAME_TAGS), next(iter(record.tagged("245")), ""))
        overruled += [field for field in authors if person_in(field).key not in kept]
    if "abstract" in entry.reviewed:
        summaries = record.tagged("520")
        if _differs(entry.abstract, " ".join(map(summary_in, summaries))):
            overruled += summaries
    _remove(record, overruled)
    if entry.title and DEVISED_TITLE in record.fields and _has_devised_title(record):
        _remove(record, [DEVISED_TITLE, *record.tagged("245")])
    if entry.title and "title" in entry.reviewed:
        for field in record.tagged("245"):
            if _differs(entry.title, title_in(field)):
                corrected = _title_field(entry.title.text, field[3], value(field, "c"))
                record.fields[record.fields.index(field)] = corrected


def _has_devised_title(record: Record) -> bool:
    return any(value(field, "a").startswith("[") for field in record.tagged("245"))


def _remove(record: Record, fields: list[str]) -> None:
    """Take fields out, and with them the 883s that spoke of them alone."""
    if not fields:
        return
    kept = [field for field in record.fields if field not in fields]
    orphaned = {link for field in fields for link in links_of(field)}
    orphaned -= {link for field in kept if not field.startswith("883") for link in links_of(field)}
    record.fields = [
        field
        for field in kept
        if not (field.startswith("883") and links_of(field) and orphaned.issuperset(links_of(field)))
    ]


def _differs(statement: Statement | None, text: str) -> bool:
    return words_of(statement.text if statement else "") != words_of(text)


def _names_any(field: str, subjects: list[Subject]) -> bool:
    return field[:3] in SUBJECT_TAGS and any(
        names_subject(field, as_heading(subject)) for subject in subjects
    )


def _title(record: Record, entry: Entry, names: list[Addition]) -> Iterator[Addition]:
    if record.tagged("245"):
        return
    added_entry = "1" if record.tagged("1") or any(field.startswith("100") for field, _ in names) else "0"
    if entry.title and one_line(entry.title.text):
        field = _title_field(entry.title.text, added_entry)
        if entry.title.provenance:  # the medium gives the link a place that is neither first nor last
            field = field.removesuffix(".") + make_field("", "", [("h", "[electronic resource].")])
        yield field, entry.title.provenance
    elif entry.imported is None or record.control("001") == entry.record_id:
        yield _title_field(f"[{entry.name}]", added_entry), None
        yield DEVISED_TITLE, None


def _title_field(title: str, added_entry: str, responsibility: str = "") -> str:
    title = clipped(one_line(title), LONGEST_TEXT - len(responsibility.encode()))
    article = _ARTICLE.match(title)
    not_filed = article.end() if article and article.end() < 10 else 0
    title += " /" if responsibility else "" if title.endswith(".") else "."
    return make_field("245", f"{added_entry}{not_filed}", [("a", title), ("c", responsibility)])


def _abstract(record: Record, entry: Entry) -> Iterator[Addition]:
    if entry.abstract is None or record.tagged("520"):
        return
    rest = clipped(one_line(entry.abstract.text), 4 * LONGEST_TEXT)
    while rest:
        part = clipped(rest, LONGEST_TEXT)
        yield make_field("520", "3 ", [("a", part)]), entry.abstract.provenance
        rest = rest[len(part) :].lstrip()


def _names(record: Record, entry: Entry, options: RecordOptions) -> Iterator[Addition]:
    if not entry.authors:
        return
    present = [person_in(field) for field in record.tagged(*NAME_TAGS)]
    known = {person.key for person in present}
    # A tagger's "A. Roe" is the record's "Roe, Ann", even where she is there as an editor.
    families = {tuple(words_of(person.family)[-1:]) for person in present if person.family}
    is_main_entry_free = entry.imported is None
    for person, provenance in entry.authors:
        if not person.key or person.key in known or (provenance and (words_of(person.name)[-1],) in families):
            continue
        known.add(person.key)
        if provenance is None:
            yield _name_field("100" if is_main_entry_free else "700", person), None
            is_main_entry_free = False
        else:
            yield _name_field("700" if options.names_in_700 else "720", person), provenance


def _name_field(tag: str, person: Person) -> str:
    name = clipped(one_line(person.name if tag == "720" else person.inverted), LONGEST_NAME)
    begins_with_surname = tag == "720" or "," in name or person.family
    return make_field(
        tag, "1 " if begins_with_surname else "0 ", [("a", name), ("e", "author"), ("4", "aut")]
    )


def _subjects(record: Record, entry: Entry) -> Iterator[Addition]:
    present = [field for field in record.fields if field[:3] in SUBJECT_TAGS] if entry.subjects else []
    added = set()
    for subject, provenance in entry.subjects:
        field = field_for(subject)
        if field not in added and not any(names_subject(other, as_heading(subject)) for other in present):
            added.add(field)
            yield field, provenance
