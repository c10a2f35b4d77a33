"""The personal authors that a record names: not its editors, translators, families or bodies."""

import re
from typing import NamedTuple

from ocrdb.catalog.text import one_line, unpunctuated, words_of
from ocrdb.readers.marc_record import Record, value, values

NAME_TAGS = ("100", "700", "720")
_AUTHOR_CODES = {"aut", "cre", "dis"}
_AUTHOR_TERM = re.compile(
    r"(?:(?:joint|jt\.?|co-?) ?)?(?:aut(?:h|hor|eur|ora?|ore|orin)?|creator|dissertant|verf(?:asser(?:in)?)?|著者?|作)"
)
# Older records give no roles in their name fields, but copy them from the title page into 245 $c.
_OTHER_ROLE = (
    r"edit(?:ed|ors?|ion)|eds?\.|compil\w+|translat\w+|illustrat\w+|introd\w*|foreword|afterword|preface|notes"
    r"|adapt\w+|abridged|retold|(?:read|narrated|directed|produced) by|hrsg|herausgegeben|übers\w*|trad\w*"
)
_ROLE_BEFORE = re.compile(rf"\b(?:{_OTHER_ROLE})(?!\w)", re.IGNORECASE)
_ROLE_AFTER = re.compile(r"[,(\[]\s*(?:\w+ )?(?:editors?|eds?\.|compilers?|translators?|illustrators?|hrsg)", re.I)
_WRITTEN = re.compile(r"\b(?:written|authors?)\b", re.IGNORECASE)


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
    heading = unpunctuated(value(field, "a"))
    family, _, rest = heading.partition(",")
    given, _, suffix = (part.strip() for part in rest.partition(","))
    if not given:
        return Person(heading, heading if field[:4] in ("1001", "7001") and " " not in heading else None, None)
    # Chinese, Japanese and Korean names are printed with the family name first.
    printed = f"{family} {given}" if family[:1] >= "\u2e80" else f"{given} {family} {suffix}"
    return Person(one_line(printed), family.strip(), given)


def author_fields(record: Record, names: list[str], title: str) -> list[str]:
    """Those of these name fields that are personal authors of the work whose 245 is `title`."""
    statement = one_line(value(title, "c"))
    has_roles = bool(_ROLE_BEFORE.search(statement))
    authors = []
    for field in names:
        is_person = field[3:4] == "1" if field.startswith("720") else field[3:4] != "3"
        # With $t the field names another work, and its author.
        if not is_person or "\x1ft" in field or not value(field, "a").strip():
            continue
        stated = _stated_as_author(field)
        if stated is None:
            is_text = record.leader[6] in "atm"
            stated = (is_text or field.startswith("100")) and not (has_roles and _has_other_role(field, statement))
        if stated:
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


def _has_other_role(field: str, statement: str) -> bool:
    family = one_line(value(field, "a")).partition(",")[0].rstrip(". ")
    for credit in statement.split(";"):
        if found := re.search(rf"\b{re.escape(family)}\b", credit, re.IGNORECASE):
            before, after = credit[: found.start()], credit[found.end() :]
            is_other = _ROLE_BEFORE.search(before) or _ROLE_AFTER.search(after)
            return bool(is_other) and not _WRITTEN.search(before)
    # Not named at all, in a statement that begins with its editors: one of their "et al."
    return field.startswith("700") and bool(_ROLE_BEFORE.match(statement.lstrip("[")))
