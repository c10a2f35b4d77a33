"""Invented names, titles and prose for generated pages, drawn from the bundled word lists."""

from random import Random
from typing import TypeVar

from ocrdb.authors.lexicon import word_lists

_Option = TypeVar("_Option")
_LINKS = {
    "en": "of of the the for in and and with a on to from by using",
    "fr": "de de la le les des du et pour en un une dans sur par",
    "de": "der die das und von zur in mit für eine bei im",
    "es": "de de la el los y en para del una con por",
}
_INSTITUTIONS = {
    "en": "Department of {W}, University of {P}|{P} University|{W} {W} Laboratory|School of {W} and {W}|"
    "{P} Institute of Technology|{P} Research|{P} {P} Hospital, {P}|Centre for {W} {W}, {P} College|{P} Inc.|"
    "{A}, {P}|University of {P}|{G} {P} University|{A} {W} Group",
    "fr": "Université de {P}|Laboratoire {A}, CNRS|{A} – Université {G} {P}|Institut {P}|{A}-{A}, UMR {N}",
    "de": "Universität {P}|Institut für {W}, {P}|Technische Hochschule {P}|{P} GmbH",
    "es": "Universidad de {P}|Departamento de {W}, Universidad {G} {P}|Instituto {P}",
}
_SYLLABLES = "a an ar ba chen da du fei gu ha hao i ja jun ka ki ko la li ma mi na ni ol pra ra ri sa sh ta"
_SYLLABLES += " u va wei ya yu zh"


class Inventor(Random):
    """A seeded source of text in one language."""

    language = "en"

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def one(self, *options: _Option) -> _Option:
        return self.choice(options)

    def listed(self, name: str) -> str:
        return self.choice(word_lists()[name])

    def proper(self, kind: str = "family") -> str:
        """A name, often one that no list holds, as on real pages."""
        if self.chance(0.3 if kind == "given" else 0.5):
            return "".join(self.choices(_SYLLABLES.split(), k=self.randint(2, 4))).title()
        if self.chance(0.04):
            return self.listed("common").title()
        return self.listed(kind)

    def initial(self) -> str:
        return self.choice("ABCDEFGHIJKLMNOPRSTVWY") + "."

    def person(self, style: str = "full") -> str:
        if self.language == "ja":
            given = self.listed("ja_given") if self.chance(0.4) else self.listed("ja_family")[::-1]
            return f"{self.listed('ja_family')} {given}"
        family, given = self.proper(), self.proper("given")
        if self.chance(0.06):
            family += self.one("-", "-", " ") + self.proper()
        elif self.chance(0.1):
            family = (
                self.one(
                    "van ",
                    "de ",
                    "de ",
                    "de la ",
                    "dos ",
                    "del ",
                    "van der ",
                    "von ",
                    "Mc",
                    "O'",
                    "De ",
                    "Le ",
                    "da ",
                    "Al-",
                )
                + family
            )
        if style == "initials":
            given = self.one(" ", " ", "").join(self.initial() for _ in range(self.randint(1, 2)))
        elif self.chance(0.7 if style == "long" else 0.25):
            middle = self.proper("given") if self.chance(0.6 if style == "long" else 0.25) else self.initial()
            middle += (" " + self.proper()) * self.chance(0.12)
            given = f"{middle} {given}" if self.chance(0.1) else f"{given} {middle}"
        elif self.chance(0.06):
            given += "-" + self.proper("given")
        return f"{given} {family}"

    def words(self, count: int) -> list[str]:
        if self.language == "ja":
            return [
                self.listed("ja_common") + self.one(*"のをにとがは", "による", "")
                for _ in range(count // 2 + 1)
            ]
        links = _LINKS[self.language].split()
        return [
            self.choice(links) if 0 < at < count - 1 and self.chance(0.3) else self.word()
            for at in range(count)
        ]

    def word(self) -> str:
        if self.chance(0.07 if self.language == "en" else 0.3):
            return self.proper().lower()
        return self.listed("frequent" if self.chance(0.55) else "common")

    def title(self) -> str:
        words = self.words(self.one(2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 18, 22))
        if self.language == "ja":
            return self.one("", "", self.proper() + ": ") + "".join(words) + self.listed("ja_common")
        if self.chance(0.25):
            words[self.randrange(len(words) - 1)] += self.one(":", ":", ",")
        if self.chance(0.15):
            words[self.randrange(len(words))] = self.one(self.proper(), self.acronym(), self.person())
        if self.chance(0.6 if self.language == "en" else 0.1):
            words = [word[0].upper() + word[1:] if len(word) > 3 else word for word in words]
        title = " ".join(words)
        return title[0].upper() + title[1:]

    def prose(self, sentences: int) -> str:
        if self.language == "ja":
            return "".join(
                "，".join("".join(self.words(6)) for _ in "ab") + "した．" for _ in range(sentences)
            )
        cited = [
            self.one("", "", "", "", f" ({self.proper()} et al., {self.year()})") for _ in range(sentences)
        ]
        return " ".join(" ".join(self.words(self.randint(9, 24))).capitalize() + end + "." for end in cited)

    def acronym(self) -> str:
        return "".join(self.choices("ABCDEILMNPRSTU", k=self.randint(3, 5)))

    def year(self) -> int:
        return self.randint(1900, 2030)

    def date(self) -> str:
        month = self.one("January", "March", "April", "May", "June", "August", "October", "December")
        day, year = self.randint(1, 28), self.year()
        return self.one(
            f"{month} {year}",
            f"{month}, {year}",
            f"{month} {day}, {year}",
            f"{day} {month} {year}",
            str(year),
        )

    def fill(self, patterns: str) -> str:
        """One of the `|`-parted patterns, with a fresh value for each field."""
        makers = {
            "W": lambda: self.word().title(),
            "P": self.proper,
            "G": lambda: self.proper("given"),
            "A": self.acronym,
            "N": lambda: str(self.randint(1, 10 ** self.randint(1, 5))),
            "D": self.date,
            "M": lambda: self.person(self.one("full", "full", "initials")),
            "I": self.institution,
            "T": self.title,
            "J": lambda: self.listed("ja_family"),
        }
        head, *rest = self.choice(patterns.split("|")).split("{")
        return head + "".join(makers[part[0]]() + part[2:] for part in rest)

    def institution(self) -> str:
        if self.language == "ja":
            return self.fill("{J}大学|{J}大学大学院 {J}研究科|株式会社{J}|{J}研究所|{J}大学 工学部")
        return self.fill(_INSTITUTIONS[self.language])

    def place(self) -> str:
        return self.fill(
            "{P}, USA|{P}, {A} {N}|{N} {P}, France|{N} {P} Street, {P}, UK|{P}, {P}|{P}, China|{P}, Canada"
        )

    def mailbox(self, name: str) -> str:
        user = name.split()[-1].lower() if self.chance(0.7) else self.acronym().lower()
        return f"{user}@{self.proper().lower()}.example"
