"""The personal authors that a record names: not its editors, translators, families or bodies."""

import re
from typing import NamedTuple

from ocrdb.catalog.text import one_line, unpunctuated, words_of
from ocrdb.readers.marc_record import Record, value, values

NAME_TAGS = ("100", "700", "720")
_AUTHOR_CODES = {"aut", "cre", "dis"}
_AUTHOR_TERM = re.compile(
    r"(?:(?:joint|jt\.?|co-?) ?)?(?:aut(?:h|hor|eur|ora?|ore|orin)?"
    r"|creator|dissertant|verf(?:asser(?:in)?)?|著者?|作)"
)
# Older records give no roles in their name fields, but copy them from the title page into 245 $c.
_EDITING = r"edit(?:ed|ors?)|eds?\.|compil\w+|hrsg|herausgegeben"
_OTHER_WORK = (
    r"translat\w+|illustrat\w+|introd\w*|foreword|afterword|preface|notes|adapt\w+|abridged|retold"
    r"|(?:read|narrated|directed|produced) by|übers\w*|trad(?:\.|u\w+)"
)
_EDITOR = re.compile(rf"\b(?:{_EDITING})(?!\w)", re.IGNORECASE)
_CONTRIBUTOR = re.compile(rf"\b(?:{_EDITING}|{_OTHER_WORK})(?!\w)", re.IGNORECASE)
_ROLE_AFTER = re.compile(
    r"[,(\[]\s*(?:\w+ )?(?:editors?|eds?\.|compilers?|translators?|illustrators?|hrsg)", re.IGNORECASE
)
_WRITING = re.compile(r"\b(?:written|prepared|authors?)\b|^\W*by\b", re.IGNORECASE)


class Person(NamedTuple):
    name: str
    family: str | None
    given: str | None

    @property
    def key(self) -> tuple[str, ...]:
        """The same for `Roe, Ann B.` and `Ann B Roe`."""
        return tuple(sorted(words_of(self.name)))

    @property
    def inverted(self) -> str:
        return f"{self.family}, {self.given}" if self.family and self.given else self.name


def person_in(field: str) -> Person:
    heading = unpunctuated(value(field, "a"), is_name=True)
    family, _, rest = heading.partition(",")
    given, _, suffix = (part.strip() for part in rest.partition(","))
    if not given:
        return Person(
            heading, heading if field[:4] in ("1001", "7001") and " " not in heading else None, None
        )
    # Chinese, Japanese and Korean names are printed with the family name first.
    printed = f"{family} {given}" if family[:1] >= "\u2e80" else f"{given} {family} {suffix}"
    return Person(one_line(printed), family.strip(), given)


def author_fields(record: Record, names: list[str], title: str) -> list[str]:
    """Those of these name fields that are personal authors of the work whose 245 is `title`."""
    statement = one_line(value(title, "c"))
    is_plain = ";" not in statement and not _CONTRIBUTOR.search(statement)
    authors = []
    for field in names:
        is_person = field[3:4] == "1" if field.startswith("720") else field[3:4] != "3"
        name = value(field, "a").strip()
        # With $t a 700 names another work, and its author.
        if not is_person or not name or name[0].isdigit() or (field[0] == "7" and "\x1ft" in field):
            continue
        is_author = _stated_as_author(field)
        if is_author is None and (field.startswith("100") or record.leader[6] in "atm"):
            is_author = is_plain or _credited_as_author(field, statement)
        if is_author:
            authors.append(field)
    return authors


def _stated_as_author(field: str) -> bool | None:
    """What the field's own relators say, or None if it has none."""
    if "\x1fe" not in field and "\x1f4" not in field:
        return None
    codes = [code.strip(". ").rpartition("/")[2].lower() for code in values(field, "4")]
    terms = [one_line(term).strip(".,() ").lower() for term in values(field, "e")]
    if not terms and not any(map(str.isalpha, codes)):
        return None
    return not _AUTHOR_CODES.isdisjoint(codes) or any(map(_AUTHOR_TERM.fullmatch, terms))


def _credited_as_author(field: str, statement: str) -> bool:
    """By convention the authors come first in the statement, and others follow a semicolon."""
    is_main = field.startswith("100")
    other_role = _EDITOR if is_main else _CONTRIBUTOR
    family = one_line(value(field, "a")).partition(",")[0].rstrip(". ").casefold()
    credits = statement.casefold().split(";")
    for credit in credits:
        before, found, after = credit.partition(family)
        if found:
            if other_role.search(before) or _ROLE_AFTER.search(after):
                return "written" in before
            return (
                is_main or credit is credits[0] or bool(_WRITING.search(before)) or _are_all_names(statement)
            )
    is_one_of_others = re.search(r"et al|others", credits[0]) and not _CONTRIBUTOR.search(credits[0])
    return is_main or bool(is_one_of_others)


def _are_all_names(statement: str) -> bool:
    """Some cataloguers part the authors themselves with semicolons. A role would be in lower case."""
    return all(word[0].isupper() or word in ("and", "by") for word in re.findall(r"\w+", statement))
