"""Generated first pages of articles and reports, in many house styles."""

from ocrdb.authors.alignment import Record
from ocrdb.authors.typesetting import NO_BREAK, Sheet, raised

_AND = {"en": "and", "fr": "et", "de": "und", "es": "y", "ja": ""}
_BY = {"en": "By|by|BY|Authors:|Author:", "fr": "Par|par", "de": "Von|von", "es": "Por", "ja": "著者"}
_ABSTRACT = {
    "en": "Abstract|Abstract|ABSTRACT|Summary",
    "fr": "Résumé|RÉSUMÉ",
    "de": "Zusammenfassung",
    "es": "Resumen",
    "ja": "概要|あらまし|要旨|Summary",
}
_HEADERS = (
    "Journal of {W} {W} {N} ({D}) {N}–{N}|Proceedings of the {W} Conference on {W}, pages {N}–{N}|{A} {D}|"
    "Vol. {N}, No. {N}, {D}|RESEARCH ARTICLE|Original Article|Review|Open Access|doi:10.{N}/{N}|{W} {W}|"
    "www.{P}.example|ISSN {N}-{N}|{P} et al. {W} {W} {N}|Technical Report {A}-{N}|{P} Press|Case Report|{N}"
)
_NOTES = (
    "Received {D}; accepted {D}|Edited by {M}|Communicated by {M}|Academic Editor: {M}|Correspondence: {M}|"
    "Copyright © {D} {M} et al. All rights reserved.|Published: {D}|(Received {D})|{D}|DOI: 10.{N}/{N}"
)


def article(sheet: Sheet) -> Record:
    random = sheet.random
    size, centred = random.uniform(8.5, 11.5), random.chance(0.55)
    count = random.one(1, 1, 2, 2, 3, 3, 4, 5, 6, 9)
    style = random.one("full", "full", "full", "initials")
    record = Record(random.title(), [random.person(style) for _ in range(count)], "", [])
    for _ in range(random.one(0, 0, 1, 1, 2, 3, 4)):
        sheet.put(random.fill(_HEADERS), size * random.one(0.8, 0.8, 0.9, 1, 1.3, 1.8), random.chance(0.3))
        sheet.skip(0, 20)
    margin = sheet.left
    if has_sidebar := random.chance(0.12):
        sheet.left += 130
    authors_first = random.chance(0.06)
    for part in ("authors", "title") if authors_first else ("title", "authors"):
        sheet.skip(6, 28)
        if part == "title":
            _title(sheet, record.title or "", size * random.one(1, 1.2, 1.4, 1.5, 1.7, 2, 2.4), centred)
        else:
            _byline(sheet, record, size * random.uniform(0.95, 1.25), centred)
    if has_sidebar:
        y = sheet.y
        for _ in range(random.randint(2, 4)):
            sheet.skip(4, 20)
            heading = random.fill("Edited by|Reviewed by|Editor:|Reviewers:|*Correspondence:")
            for text in (heading, random.person(), random.fill("{M}|{D}|{M},")):
                sheet.put(text, size * 0.8, between=(margin, sheet.left - 20))
        sheet.y = y
    elif random.chance(0.3):
        sheet.skip(3, 14)
        sheet.put(random.fill(_NOTES), size * 0.85, centred)
    _body(sheet, record, size)
    return record


def _title(sheet: Sheet, title: str, size: float, centred: bool) -> None:
    random = sheet.random
    inset = random.uniform(0, 50)
    between = (sheet.left + inset * centred, sheet.right - inset)
    sheet.put(title.upper() if random.chance(0.2) else title, size, centred, random.chance(0.7), between)
    if random.language == "ja" and random.chance(0.6):
        sheet.skip(2, 12)
        random.language = "en"
        sheet.put(random.title(), size * random.uniform(0.6, 0.9), centred)
        random.language = "ja"


def _printed_names(sheet: Sheet, names: list[str]) -> list[str]:
    random = sheet.random
    marks = random.one("", "", "", "123", "123", "abc", "*†‡", "()")
    if random.language == "ja":
        inner = random.one("", NO_BREAK, NO_BREAK, "\u3000")
        return [name.replace(" ", inner) + raised(random.choice("*†‡12")) * bool(marks) for name in names]
    case, degrees = random.one(*["kept"] * 10, "upper", "upper", "family"), random.chance(0.12)
    honorifics, unbroken, printed = random.chance(0.04), random.chance(0.6), []
    for name in names:
        given, _, family = name.rpartition(" ")
        name = name.upper() if case == "upper" else f"{given} {family.upper()}" if case == "family" else name
        if honorifics:
            name = random.one("Dr. ", "Prof. ", "Prof. Dr. ", "Mr. ") + name
        if degrees:
            name += random.one(
                ", MD", ", PhD", ", M.D.", ", Ph.D.", " MD, PhD", ", MSc", ", Member, IEEE", ", RN, MPH"
            )
        if marks == "()":
            name += f" ({random.randint(1, 3)})"
        elif marks:
            name += random.one("", "", "", " ") + raised(
                ",".join(random.sample(marks, random.one(1, 1, 1, 2)))
            )
        name += random.one(raised("ID"), raised(",ID"), " iD") * random.chance(0.02)
        name += random.one("*", raised("∗"), raised(",*"), raised("†")) * random.chance(0.12)
        printed.append(name.replace(" ", NO_BREAK) if unbroken else name)
    return printed


def _byline(sheet: Sheet, record: Record, size: float, centred: bool) -> None:
    random = sheet.random
    names, bold = _printed_names(sheet, record.authors or []), random.chance(0.5)
    form = "row" if random.language == "ja" else random.one("row", "row", "row", "row", "columns", "stack")
    if form == "row":
        sheet.put(_in_a_row(sheet, names), size, centred, bold, measured=True)
        if random.language == "ja" and random.chance(0.3):
            random.language = "en"
            sheet.put("     ".join(random.person() for _ in names), size * 0.9, centred)
            random.language = "ja"
        sheet.skip(0, 14)
        for number in range(random.one(0, 1, 1, 2, 3)):
            _address(sheet, record, size * 0.85, centred, None, random.one("", raised(str(number + 1))))
        return
    across = min(len(names), random.randint(2, 3)) if form == "columns" else 1
    width, addressed, beside = (sheet.right - sheet.left) / across, random.chance(0.75), random.chance(0.3)
    for first in range(0, len(names), across):
        top = bottom = sheet.y
        for column, name in enumerate(names[first : first + across]):
            sheet.y = top
            between = (sheet.left + column * width, sheet.left + (column + 1) * width - 10)
            if across == 1 and beside and not addressed:
                name += random.one(", ", " – ") + random.institution()
            sheet.put(name, size, centred or across > 1, bold, between, measured=True)
            if addressed:
                _address(sheet, record, size * 0.88, centred or across > 1, between, "")
                sheet.skip(4, 10)
            bottom = max(bottom, sheet.y)
        sheet.y = bottom


def _in_a_row(sheet: Sheet, names: list[str]) -> str:
    random = sheet.random
    if random.language == "ja":
        return random.one("\u3000", "\u3000 ", "\u3000\u3000", "\u3000\u3000 ", "，").join(names)
    separator = random.one(", ", ", ", ", ", ", ", "; ", " · ", " - ", " " * random.randint(3, 9))
    last = random.one(separator, f" {_AND[random.language]} ", f"{separator}{_AND[random.language]} ", " & ")
    text = separator.join(names[:-1]) + last * (len(names) > 1) + names[-1]
    return (random.fill(_BY[random.language]) + " ") * random.chance(0.12) + text


def _address(
    sheet: Sheet, record: Record, size: float, centred: bool, between: tuple[float, float] | None, mark: str
) -> None:
    random = sheet.random
    parts = [random.institution(), *[random.place()] * (random.language != "ja" and random.chance(0.6))]
    for at, text in enumerate(parts if random.chance(0.5) else [", ".join(parts)]):
        sheet.put(mark * (not at) + text, size, centred, between=between)
    record.affiliations = [*(record.affiliations or []), " ".join(parts)]
    if random.chance(0.4) and random.language != "ja":
        sheet.put(random.mailbox(random.choice(record.authors or ["a"])), size, centred, between=between)


def _body(sheet: Sheet, record: Record, size: float) -> None:
    random = sheet.random
    sheet.skip(10, 35)
    middle = (sheet.left + sheet.right) / 2
    columns = (
        [(sheet.left, middle - 9), (middle + 9, sheet.right)]
        if random.chance(0.5)
        else [(sheet.left, sheet.right)]
    )
    top, in_column = sheet.y, random.chance(0.5)
    if random.chance(0.75):
        record.abstract, heading = random.prose(random.randint(2, 6)), random.fill(_ABSTRACT[random.language])
        between, form = (
            columns[0] if in_column else None,
            random.one("over", "over", "over", "run in", "run in", "none"),
        )
        if form == "over":
            sheet.put(heading, size * 1.1, random.chance(0.5), True, between)
            sheet.skip(0, 8)
        lead = heading + random.one(". ", ": ", "—", " ") if form == "run in" else ""
        sheet.put(lead + record.abstract, size * random.one(0.9, 1), between=between)
        if random.chance(0.4):
            sheet.skip(3, 12)
            sheet.put(
                random.fill("Keywords: {W}, {W} {W}, {W}|Key words: {W}; {W}"), size * 0.9, between=between
            )
    sheet.skip(10, 25)
    top = top if in_column else sheet.y
    if record.abstract or random.chance(0.5):
        heading = (
            "1 はじめに" if random.language == "ja" else random.fill("1 Introduction|INTRODUCTION|1. {W}")
        )
        sheet.put(heading, size * 1.15, bold=True, between=columns[0])
    for between in columns:
        sheet.put(random.prose(random.randint(3, 6)), size, between=between)
        if between == columns[0] and not record.affiliations:
            sheet.skip(15, 60)
            _address(sheet, record, size * 0.8, False, between, raised("*"))
        sheet.y = top
