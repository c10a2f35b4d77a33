"""What the words of one line say about its part on the page."""

import re
from bisect import bisect

from ocrdb.authors.layout import Line
from ocrdb.authors.lexicon import class_of, cues_of
from ocrdb.authors.spelling import TOKEN, fold, is_cjk, shape_of

_NUMBER = re.compile(r"\d+")
_FOOTNOTE_MARK = re.compile(r"[^\W\d]{2}[ ,]?(?:\(?\d\b|[*∗†‡§¹²³®])")
_SHARES = (0.01, 0.26, 0.51, 0.76, 0.99)
_COUNTS = (1, 2, 3, 4, 5, 7, 10, 14, 25)


class LineText:
    """The features of a line's words. `summary` is the part that its neighbours see too."""

    def __init__(self, line: Line, mailboxes: str) -> None:
        text = line.text[:300]
        tokens = TOKEN.findall(text)
        classes = [class_of(token) for token in tokens]
        self.cues = {cue for token in tokens for cue in cues_of(token)} - {"and", "particle", "by"}
        self.count = len(tokens)
        self.letters = sum(map(len, tokens)) * (2 if is_cjk(text) else 1)
        self.kind = _kind_of(text, tokens, classes)
        self.case = "upper" if text.isupper() else "lower" if text[0].islower() else "mixed"
        self.opens = cues_of(tokens[0]) if tokens else ()
        self.ends_by = bool(tokens) and "by" in cues_of(tokens[-1])
        self.cues -= {"abstract", "keywords", "section"} - set(self.opens)
        ending = shape_of(text[-1])
        self.summary = [f"kind={self.kind}", f"end={ending}", *(f"cue={cue}" for cue in sorted(self.cues))]
        self.summary += ["ends_by"] * self.ends_by + ["email"] * ("@" in text)
        if tokens and classes[-1].endswith("W") and len(tokens[-1]) < 5 and ending in "Xx":
            self.summary.append("ends_short_word")
        self.own = [
            f"tokens={bisect(_COUNTS, self.count)}",
            f"kind={self.kind}|{bisect((2, 5, 9), self.count)}",
            f"case={self.case}|{self.kind}",
            f"start={shape_of(text.split()[0])[:3]}",
            f"commas={bisect(_SHARES, 2 * (text.count(',') + text.count('，')) / (self.count + 1))}",
            f"classes={'.'.join(classes[:2])}",
            f"last_class={''.join(classes[-1:])}",
            *(f"opens={cue}" for cue in self.opens),
            *(f"opens={cue}|short" for cue in self.opens if self.count < 3),
            *sorted({f"digits={min(len(number), 5)}" for number in _NUMBER.findall(text)}),
            *(f"has={sign}" for sign in ":(/=$" if sign in text),
            *["footnote_mark"] * bool(_FOOTNOTE_MARK.search(text)),
        ]
        if self.kind != "prose":
            self.own += _word_features(text, tokens, classes, mailboxes)
        if line.words and line.words[0].confidence is not None:
            confidence = sum(word.confidence or 0 for word in line.words) / len(line.words)
            self.own.append(f"read={bisect((0.4, 0.7), confidence)}")


def _kind_of(text: str, tokens: list[str], classes: list[str]) -> str:
    if not tokens:
        return "number"
    if is_cjk(text):
        if max(map(len, tokens)) <= 6 and sum("\u3041" <= sign <= "\u309f" for sign in text) * 4 < len(text):
            return "cjk_names" if any("F" in name for name in classes) else "cjk_short"
        return "cjk_prose" if any(sign in text for sign in "，．、。,") else "cjk"
    small = sum(token.islower() and len(token) > 3 for token in tokens)
    if small > 3 and len(tokens) > 7:
        return "prose"
    ordinary = sum(name in ("W", "w") and len(token) > 3 for token, name in zip(tokens, classes, strict=True))
    named = sum(name in ("I", "G", "GF", "F") for name in classes)
    if small * 3 >= len(tokens):
        return "phrase"
    if not ordinary:
        return "single" if len(tokens) == 1 else "names" if named else "unknown"
    return "some_names" if named > ordinary else "words"


def _word_features(text: str, tokens: list[str], classes: list[str], mailboxes: str) -> list[str]:
    count = len(tokens) or 1
    features = [
        f"capitals={bisect(_SHARES, sum(token[0].isupper() for token in tokens) / count)}",
        f"ordinary={bisect(_SHARES, sum(name in ('W', 'w') for name in classes) / count)}",
        f"given={bisect(_SHARES, 2 * sum(name in ('G', 'GF', 'Gw', 'GFw') for name in classes) / count)}",
        f"initials={bisect(_SHARES, classes.count('I') / count)}",
        f"longest={bisect((3, 4, 5, 7, 12), max(map(len, tokens), default=0))}|{is_cjk(text)}",
        *sorted({f"word={fold(token)}" for token, name in zip(tokens, classes, strict=True) if name == "W"}),
    ]
    if count <= 4:
        features.append("shape=" + " ".join(shape_of(word)[:3] for word in text.split()[:4]))
    if "@" not in text and any(len(token) > 3 and fold(token) in mailboxes for token in tokens):
        features.append("in_mailbox")
    return features
