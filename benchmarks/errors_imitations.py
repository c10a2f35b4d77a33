"""Imaginary printers and OCR engines, which turn clean text into pairs of a reading and its truth."""

import random
import re
from collections.abc import Sequence

from ocrdb.misreadings.channel import LOOK_ALIKES

Pair = dict[str, str]
LETTERS = "abcdefghijklmnopqrstuvwxyz"
BY_FREQUENCY = "eeeeetttaaaooiiinnnssrrhhlldcumfpgwybvk"
MARKS = ".,'-:;!^~*()"
OLD_SPELLINGS = [
    (r"(?<=[a-z][dfklmnprt])$", "e"),
    (r"(?<=[a-z][dklmnprt])s$", "es"),
    (r"(?<=[^aeou])y$", "ie"),
    (r"(?<=[a-z])i(?=[a-z])", "y"),
    (r"(?<=[a-z])v(?=[aeio])", "u"),
    (r"^u", "v"),
    (r"j", "i"),
    (r"(?<=[aeiu])l$", "ll"),
    (r"ss$", "sse"),
    (r"ic$", "ick"),
    (r"(?<=[a-z]{3})ed$", "'d"),
    (r"(?<=[pksh])ed$", "t"),
    (r"(?<=[a-z]{3})e?s$", "eth"),
    (r"ea|ie", "ee"),
    (r"ou", "ow"),
    (r"(?<=[a-z]{2})or", "our"),
    (r"^en", "in"),
    (r"([a-z])\1", r"\1"),
    (r"(?<=[aeiou])([dgmnprt])(?=e|$)", r"\1\1"),
]


def in_old_spelling(text: str, share: float, seed: int) -> str:
    """A printer who spells about `share` of all words otherwise, and not always the same way."""
    rng = random.Random(seed)
    habits = rng.sample(OLD_SPELLINGS, 12)

    def respell(found: re.Match[str]) -> str:
        word = found[0]
        if rng.random() < 2 * share:
            for pattern, spelling in rng.sample(habits, 4):
                word = re.sub(pattern, spelling, word, count=1)
        return word

    return re.sub(r"[A-Za-z]{3,}", respell, text)


def hyphenated(text: str, share: float, seed: int) -> str:
    """Words broken at the ends of lines, which a program may since have joined into paragraphs."""
    rng = random.Random(seed)
    hyphen = rng.choice(["-\n", "- ", "-"])

    def divide(found: re.Match[str]) -> str:
        word = found[0]
        if rng.random() > share * len(word) / 6:
            return word
        cuts = [cut.start() for cut in re.finditer(r"(?<=..)(?=[^aeiou][aeiouy].|ing)", word)]
        cut = rng.choice(cuts) if cuts else 0
        return f"{word[:cut]}{hyphen}{word[cut:]}" if cut else word

    return re.sub(r"[^\W\d_]{6,}", divide, text)


class Engine:
    """Each seed has its own habits. Only some are look-alikes that ocrdb knows of: it must learn the rest."""

    def __init__(self, seed: int) -> None:
        rng = self.rng = random.Random(seed)
        groups = [group.split() for group in LOOK_ALIKES.split("|")]
        self.rules = [tuple(rng.sample(group, 2)) for group in rng.choices(groups, k=70)]
        self.rules += [("rn", "m"), ("c", "e"), ("l", "i")]
        for seen, count in [(LETTERS, 14), (LETTERS.upper(), 6), (MARKS, 5), ("0123456789", 2)]:
            self.rules += [(rng.choice(seen), rng.choice(BY_FREQUENCY)) for _ in range(count)]
        self.rules += [("".join(rng.choices("iilrtnj", k=2)), rng.choice("mnuhdbwa")) for _ in range(6)]
        self.rules += [(rng.choice("hUnmdH"), rng.choice(["li", "ll", "ti", "fi", "ct"])) for _ in range(4)]
        self.habits = [rng.lognormvariate(0, 1.3) for _ in self.rules]
        usual = {
            self._confuse: 60, self._replace: 9, self._drop: 6, self._insert: 4, self._wreck: 4,
            self._join: 7, self._split: 5, self._speck: 2,
        }  # fmt: skip
        self.faults = list(usual)
        self.shares = [share * rng.lognormvariate(0, 0.6) for share in usual.values()]

    def read(self, text: str, rate: float, long_s: bool = False) -> str:
        """`rate` is the mean share of damaged words. Pages differ, and so do stretches of a page."""
        rng, words, stained = self.rng, [], False
        rate *= rng.lognormvariate(-0.4, 0.9)
        if long_s:
            misread = rng.random()
            text = re.sub(r"s(?=[a-z])", lambda _: "f" if rng.random() < misread else "s", text)
        for word in re.findall(r"\S+\s*", text):
            stained = rng.random() < (0.9 if stained else 0.005)
            chance = rate * len(word) / 9 * (6 if stained else 1) * (1.7 if word[0].isupper() else 1)
            while word.strip() and rng.random() < min(chance, 0.7):
                word = rng.choices(self.faults, self.shares)[0](word, rng.randrange(len(word.rstrip())))
                chance = 0.12 + chance / 2
            words.append(word)
        return "".join(words)

    def _confuse(self, word: str, place: int) -> str:
        small = word.lower()
        fitting = [
            habit * (meant in small) for (_, meant), habit in zip(self.rules, self.habits, strict=True)
        ]
        if not any(fitting):
            return self._replace(word, place)
        [(seen, meant)] = self.rng.choices(self.rules, fitting)
        place = self.rng.choice([found.start() for found in re.finditer(meant, small)])
        return (
            word[:place] + (seen.capitalize() if word[place].isupper() else seen) + word[place + len(meant) :]
        )

    def _replace(self, word: str, place: int) -> str:
        return word[:place] + self.rng.choice(BY_FREQUENCY + LETTERS + MARKS) + word[place + 1 :]

    def _drop(self, word: str, place: int) -> str:
        place = self.rng.choice([0, place, place, len(word.rstrip()) - 1])
        return word[:place] + word[place + 1 :]

    def _insert(self, word: str, place: int) -> str:
        place = self.rng.choice([0, place, place, len(word.rstrip())])
        return word[:place] + self.rng.choice("iiljtrfse" + BY_FREQUENCY + MARKS) + word[place:]

    def _wreck(self, word: str, place: int) -> str:
        for _ in range(len(word) // 2):
            word = self.rng.choice([self._confuse, self._replace])(
                word, self.rng.randrange(len(word.rstrip()))
            )
        return word

    def _join(self, word: str, place: int) -> str:
        return word.rstrip() + self.rng.choice(["", "", "", "", ".", "i"])

    def _split(self, word: str, place: int) -> str:
        return f"{word[:place]} {word[place:]}"

    def _speck(self, word: str, place: int) -> str:
        return word + "".join(self.rng.choices(LETTERS + "iiiIIll1mnrt.,", k=self.rng.randint(2, 9))) + " "


def corrupted(texts: Sequence[str], rate: float, seed: int, long_s: float = 0.0) -> list[Pair]:
    """Texts as one engine reads them. The share `long_s` of them was printed with the s that looks like f."""
    engine = Engine(seed)
    return [
        {"id": str(place), "text": engine.read(text, rate, engine.rng.random() < long_s), "truth": text}
        for place, text in enumerate(texts)
    ]
