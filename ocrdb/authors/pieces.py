"""An authors' block as words, gaps and signs, and the features that each lends its first character."""

import re
from bisect import bisect

from ocrdb.authors.block import row_metrics
from ocrdb.authors.lexicon import class_of, cues_of, family_length
from ocrdb.authors.spelling import CJK, TOKEN, fold, shape_of
from ocrdb.page import Box

_PIECE = re.compile(rf"{TOKEN.pattern}|\d+|\s+|.", re.DOTALL)
_GAPS = (0.15, 0.3, 0.45, 0.6, 0.8, 1.1, 1.5, 2.2, 4)
_RATIOS = (0.45, 0.75, 1.3, 2.2)


class Measures:
    """Each character's width, height and rise over the baseline, in ems of its row."""

    def __init__(self, text: str, boxes: list[Box]) -> None:
        self.width: list[float] = []
        self.height: list[float] = []
        self.rise: list[float] = []
        start = 0
        for row in text.split("\n") if boxes else ():
            row_boxes = boxes[start : start + len(row) + 1]
            em, baseline = row_metrics(row, row_boxes[: len(row)])
            self.width += [(box[2] - box[0]) / em for box in row_boxes]
            self.height += [(box[3] - box[1]) / em for box in row_boxes]
            self.rise += [(baseline - box[3]) / em for box in row_boxes]
            start += len(row) + 1


class Piece:
    """A word, a number, a run of white space or a sign."""

    def __init__(self, match: re.Match[str], measures: Measures) -> None:
        self.text, self.start, self.end = match[0], match.start(), match.end()
        self.is_word = bool(TOKEN.match(self.text))
        self.is_space = self.text.isspace()
        self.is_cjk = bool(CJK.match(self.text))
        self.raised = bool(measures.rise) and not self.is_space and measures.rise[self.start] > 0.2
        self.gap = 0.0
        self.row = 0  # a line break counts to the row that it opens
        self.cues: tuple[str, ...] = ()
        self.shape = self.word_class = shape_of(self.text)
        if self.is_word:
            self.word_class, self.cues = class_of(self.text), cues_of(self.text)
            if self.is_cjk:
                self.shape = f"K{min(len(self.text), 7)}"
            elif len(self.text) <= 2:
                self.shape += str(len(self.text))
        elif "\n" in self.text:
            self.shape = self.word_class = "\\n"
        elif self.is_space and measures.width:
            self.gap = sum(measures.width[self.start : self.end])
        elif self.is_space:
            self.gap = sum({"\t": 2.5, "\u3000": 1.0}.get(sign, 0.33) for sign in self.text)
        if self.is_space and self.gap > 0.9:
            self.shape = self.word_class = "_"
        self.shape = "^" * self.raised + self.shape

    @property
    def parts_names(self) -> bool:
        return self.shape[0] in ",;&9*^_\\(" or "and" in self.cues or "by" in self.cues


def _runs(pieces: list[Piece]) -> list[tuple[int, str]]:
    """For each piece, how many words come before it since the last likely separator, and which that was."""
    counts, count, separator = [], 0, "start"
    for piece in pieces:
        counts.append((min(count, 5), separator))
        if piece.parts_names:
            count, separator = 0, "word" if piece.is_word else piece.shape[0]
        elif piece.is_word:
            count += piece.word_class != "I" or not count
    return counts


def _row_features(pieces: list[Piece]) -> list[list[str]]:
    """Signs that a whole row is an address, not names."""
    rows: list[set[str]] = [set()]
    for piece in pieces:
        if piece.shape == "\\n":
            rows.append({"later_row"})
        piece.row = len(rows) - 1
        rows[-1].update(f"row_has={cue}" for cue in piece.cues if cue in ("institution", "place", "imprint"))
        if piece.text in ("@", "/", "{") or (piece.text.isdigit() and len(piece.text) > 2):
            rows[-1].add(f"row_has={piece.shape}")
    return [sorted(f"{name}|{at > 0}" for name in row) for at, row in enumerate(rows)]


def piece_features(pieces: list[Piece], measured: bool) -> list[list[str]]:
    before, after = _runs(pieces), _runs(pieces[::-1])[::-1]
    solid = [at for at, piece in enumerate(pieces) if not piece.is_space]
    spaces = [at for at, piece in enumerate(pieces) if piece.gap]
    smallest = min((pieces[at].gap for at in spaces), default=1)
    widest = max((pieces[at].gap for at in spaces), default=1)
    uneven = widest > 1.5 * smallest
    has_commas = any(piece.shape == "," for piece in pieces)
    rows, cues_in_row, depth = [], set[str](), 0
    row_features = _row_features(pieces)
    for at, piece in enumerate(pieces):
        left = bisect(solid, at - 1)
        right = bisect(solid, at)
        near = [
            pieces[solid[index]] if 0 <= index < len(solid) else None
            for index in (left - 2, left - 1, right, right + 1)
        ]
        shapes = [other.shape if other else "" for other in near]
        classes = [other.word_class if other else "" for other in near]
        touching = [pieces[index].shape if 0 <= index < len(pieces) else "" for index in (at - 1, at + 1)]
        own = piece.shape
        (words_before, opener), (words_after, closer) = before[at], after[at]
        features = [
            f"{own}|{piece.word_class}",
            f"{touching[0]}<{own}>{touching[1]}",
            f"{shapes[1]}<<{own}>>{shapes[2]}",
            f"{shapes[0]} {shapes[1]}<<{own}",
            f"{own}>>{shapes[2]} {shapes[3]}",
            f"class:{classes[1]}<{own}",
            f"class:{own}>{classes[2]}",
            f"run:{own}|{words_before}|{words_after}|{has_commas}",
            f"run:{own}|{opener}|{words_before}",
            f"run:{own}|{closer}|{words_after}",
            *(f"cue={cue}|{own}" for cue in piece.cues),
            *(f"cue<{cue}|{own}" for cue in (near[1].cues if near[1] else ())),
            *(f"cue>{cue}|{own}" for cue in (near[2].cues if near[2] else ())),
            *(f"row_cue={cue}" for cue in sorted(cues_in_row)),
            *["bracketed"] * bool(depth),
            *(row_features[piece.row] if piece.is_word or own == "\\n" else ()),
        ]
        if piece.is_word and (len(piece.text) <= 3 or piece.word_class == "W") and not piece.is_cjk:
            features.append(f"word={fold(piece.text)}|{own}")
        if piece.is_word:
            features += _phrase_features(pieces, at)
        if own == "\\n":
            features.append(f"break={classes[0]}|{classes[1]}|{words_before}")
            features.append(f"break={shapes[1]}|{shapes[2]}|{words_before}|{words_after}")
        if piece.gap:
            script = "cjk" if near[2] and near[2].is_cjk else "latin"
            index = bisect(spaces, at) - 1
            ratios = [
                bisect(_RATIOS, piece.gap / pieces[spaces[other]].gap) if 0 <= other < len(spaces) else -1
                for other in (index - 1, index + 1)
            ]
            run = f"{min(words_before, 3)}|{min(words_after, 3)}"
            features += [
                f"gap={bisect(_GAPS, piece.gap)}|{script}|{measured}",
                f"gap_run={bisect((0.5, 0.9), piece.gap)}|{script}|{measured}|{run}",
                f"gap_ratios={ratios}|{script}",
                f"gap_of_least={bisect((1.2, 1.6, 2.2, 3.5), piece.gap / smallest)}|{script}",
                f"gap_of_most={bisect((0.35, 0.55, 0.8), piece.gap / widest)}|{uneven}|{script}",
                f"gap_between={classes[1]}|{classes[2]}",
                f"gap_before={classes[0]}|{classes[1]}|{words_before}",
                f"gap_after={classes[2]}|{classes[3]}|{words_after}",
            ]
            if script == "cjk" and near[2]:
                features.append(f"gap_to_family={family_length(near[2].text)}|{shapes[2]}")
        rows.append(features)
        depth = max(0, depth + (own == "(") - (own == ")"))
        if own == "\\n":
            cues_in_row, depth = set(), 0
        cues_in_row |= set(piece.cues) & {"institution", "adviser", "editor", "imprint"}
    return rows


def _phrase_features(pieces: list[Piece], at: int) -> list[str]:
    """What else stands between the separators around a word, and whether it is part of an address."""
    features = set()
    for step in (-1, 1):
        touching = True
        for index in range(at + step, at + 12 * step, step):
            if not 0 <= index < len(pieces):
                break
            other = pieces[index]
            touching = touching and not other.is_space
            if touching and other.text == "@":
                features.add("address")
            if other.parts_names:
                break
            if other.is_word:
                features.add(f"phrase={other.word_class}")
                features.update(f"phrase_cue={cue}|{step}" for cue in other.cues)
    return sorted(features)


def pieces_of(text: str, measures: Measures) -> list[Piece]:
    return [Piece(match, measures) for match in _PIECE.finditer(text)]
