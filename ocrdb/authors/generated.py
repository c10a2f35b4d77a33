"""Generated pages with known answers: articles, thesis covers, books, and pages that have no author."""

from collections.abc import Iterator

from ocrdb.authors.alignment import Record
from ocrdb.authors.generated_articles import article
from ocrdb.authors.invented import Inventor
from ocrdb.authors.typesetting import Medium, Sheet
from ocrdb.page import Page

# For each language: the statement of submission, what precedes the author, and what precedes an adviser.
_THESIS = {
    "en": (
        "A thesis submitted in partial fulfillment of the requirements for the degree of|"
        "A Dissertation Presented to the Faculty of the Graduate School in Candidacy for the Degree of|"
        "Thesis submitted for the degree of|Submitted to the Department of {W} for the degree of",
        "by|By|BY|by|Submitted by|Presented by|Thesis by|Author:",
        "Supervisor:|Advisor:|Approved by|Committee:|Supervised by|Thesis Adviser:|Under the direction of",
    ),
    "fr": (
        "THÈSE pour obtenir le grade de Docteur|Thèse de doctorat en {W}",
        "par|présentée par|Présentée et soutenue par",
        "Directeur de thèse :|Jury :|sous la direction de",
    ),
    "de": (
        "Dissertation zur Erlangung des Grades eines Doktors der {W}",
        "von|vorgelegt von",
        "Gutachter:|Betreuer:|Referent:",
    ),
    "es": ("Tesis presentada para optar al grado de Doctor en {W}", "por|Autor:|Presentada por", "Director:"),
}
_FIELDS = (
    "TO: {M}|FROM: {M}|DATE: {D}|SUBJECT: {W} {W}|Name: {M}|cc: {M}, {M}|Fax: {N}-{N}|{W} {W}:|{W} No. {N}|"
    "Approved by {M}|Requested by: {M}|{W}|{N}|{W} {W}|$ {N}.00|{M}|{A}|Signature|{W}: {W} {W}|Total {N}|{D}"
)


def _cover(sheet: Sheet) -> Record:
    """A thesis cover, or the title page of a book or report."""
    random = sheet.random
    is_thesis, size, centred = random.chance(0.65), random.uniform(10, 13), random.chance(0.9)
    names = [random.person("long") for _ in range(1 if is_thesis else random.one(1, 1, 2, 3))]
    title, institution = random.title(), random.institution()
    submitted, by, adviser = map(random.fill, _THESIS[random.language])
    sheet.left, sheet.right, sheet.leading = 120, 492, random.one(1.2, 1.2, 1.6, 2.1)

    def put(text: str, scale: float = 1, measured: bool = False) -> None:
        sheet.put(
            text.upper() if random.chance(0.3) else text, size * scale, centred, scale > 1, measured=measured
        )

    order = random.one(
        "TASID",
        "TASID",
        "TSAID",
        "ITSAD",
        "ISTAD",
        "ATSID",
        "TSIAD",
        "TSIDA",
        "ISTDA",
        "TAKSI",
        "KTASID",
        "TKSAD",
        "IKSTAD",
    )
    for part in order:
        sheet.skip(15, 65)
        sheet.smudge()
        if part == "T":
            if random.chance(0.1):
                put(random.one("Title", "Title:", "entitled"))
            put(title, random.one(1, 1, 1.3, 1.8) if is_thesis else random.uniform(1.2, 2.2))
        elif part == "A":
            lead = by if is_thesis or random.language != "en" else random.one("by", "By", "Prepared by")
            form = random.one("over", "over", "over", "run in", "none") if order[0] != "A" else "none"
            if form == "over":
                put(lead)
                sheet.skip(0, 20)
            for at, name in enumerate(names):
                degrees = random.one(", B.A.", ", B.S., M.S.", ", M.Sc.", ", Jr.") * random.chance(0.15)
                put(
                    (lead + " ") * (form == "run in" and not at) + name + degrees,
                    random.one(1, 1, 1.15),
                    True,
                )
            if random.chance(0.25):
                put(random.fill("B.S., {I}, {D}|M.A. ({I}) {D}|Professor of {W}|aus {P}|{P} College"))
        elif part == "K":
            put(random.one("A Thesis", "Dissertation", "A Dissertation", "Thesis") if is_thesis else "Report")
        elif part == "S" and is_thesis:
            put(submitted)
            if random.language == "en":
                put(random.fill("Doctor of Philosophy|Master of Science|Master of Arts in {W}"))
        elif part == "S":
            put(
                random.fill(
                    "Report No. {N}|Second Edition|Translated by {M}|With a foreword by {M}|Volume {N}"
                )
            )
        else:
            put(institution if part == "I" else random.fill("{D}|{P}, {P} {D}"))
    if is_thesis and random.chance(0.6):
        sheet.skip(15, 50)
        advisers = [
            random.fill("{M}|Professor {M}|Dr. {M}|{M}, Chair|Prof. Dr. {M}")
            for _ in range(random.randint(1, 4))
        ]
        for text in (
            [adviser, *advisers] if random.chance(0.5) else [f"{adviser} {name}" for name in advisers]
        ):
            sheet.put(text, size, centred and len(advisers) % 2 == 1)
    return Record(title, names, "", [institution])


def _form(sheet: Sheet) -> Record:
    """A form, memo, letter, or the cover sheet of a fax or a loan."""
    random = sheet.random
    size = random.uniform(9, 12)
    heading = (
        "FAX COVER SHEET|MEMORANDUM|{W} {W} Form|{P} {P} Company|Interlibrary Loan Request|{I}|{W} {W} {W}"
    )
    sheet.put(random.fill(heading), size * random.uniform(1, 2), random.chance(0.6), True)
    is_letter = random.chance(0.25)
    if is_letter:
        for text in (random.date(), random.fill("Mr. {M}|Dr. {M}|{M}"), random.institution(), random.place()):
            sheet.skip(0, 12)
            sheet.put(text, size)
        sheet.put(random.fill("Dear Mr. {P}:|Dear {G},"), size)
    for _ in range(0 if is_letter else random.randint(3, 16)):
        sheet.skip(0, 22)
        sheet.put(
            (" " * random.randint(9, 30)).join(random.fill(_FIELDS) for _ in range(random.randint(1, 2))),
            size,
        )
    if is_letter or random.chance(0.4):
        sheet.skip(8, 25)
        sheet.put(random.prose(random.randint(1, 7)), size)
        for text in ("Sincerely,", random.person()) * is_letter:
            sheet.skip(8, 25)
            sheet.put(text, size)
    return Record("", [], "", [])


def _running_text(sheet: Sheet) -> Record:
    """An inner page of a book, or an advertisement."""
    random = sheet.random
    size = random.uniform(9, 12)
    for _ in range(random.randint(1, 4)):
        if random.chance(0.6):
            heading = random.fill("{W} {W}|{N}   {W} {W}|CHAPTER {N}|{P} {W}|{P}|{P} {P} {W}s|{W} {W} {W}!")
            sheet.put(heading, size * random.one(0.9, 1, 1.3, 3), random.chance(0.5))
        sheet.skip(0, 30)
        sheet.put(random.prose(random.randint(1, 6)), size)
    return Record("", [], "", [])


def generated_pages(count: int, seed: int = 0) -> Iterator[tuple[Page, Record]]:
    """Pages with the truth about them. Every name in them is invented."""
    random = Inventor(seed)
    media: list[Medium] = ["layer", "layer", "scan", "scan", "scan", "plain"]
    for _ in range(count):
        (make,) = random.choices([article, _cover, _form, _running_text], [58, 22, 13, 7])
        random.language = random.one(*["en"] * 9, "fr", "de", "es", *["ja", "ja"] * (make is article))
        sheet = Sheet(random, random.choice(media))
        record = make(sheet)
        yield sheet.page(), record
