"""What the second tier sees of each character of the authors' block."""

from bisect import bisect
from typing import Literal

from ocrdb.authors.lexicon import class_of, family_length
from ocrdb.authors.pieces import Measures, piece_features, pieces_of
from ocrdb.authors.spelling import kind_of
from ocrdb.page import Box

# The first three are the settings of Ohta and Takasu's experiment.
FeatureSet = Literal["characters", "widths", "both", "full"]


def char_features(text: str, boxes: list[Box], feature_set: FeatureSet = "full") -> list[list[str]]:
    measures = Measures(text, boxes)
    rows: list[list[str]] = [[] for _ in text]
    for at, features in enumerate(rows):
        if feature_set != "widths":
            features.append(f"c={text[at]}")
        if feature_set != "characters" and boxes:
            width = min(round(measures.width[at] * 10), 25)
            # Alone, a width says little; with the kind of character it carries over to other type.
            features.append(f"w={width // 2}|{kind_of(text[at])}" if feature_set == "full" else f"w={width}")
    if feature_set != "full":
        return rows
    pieces = pieces_of(text, measures)
    kinds = "  " + "".join(map(kind_of, text)) + "  "
    for piece, shared in zip(pieces, piece_features(pieces, bool(boxes)), strict=True):
        for at in range(piece.start, piece.end):
            features, kind, to_end = rows[at], kinds[at + 2], piece.end - at
            features += [f"kinds={kinds[at + 1 : at + 4]}", f"kinds2={kinds[at : at + 5]}"]
            if at == piece.start:
                features += shared
            elif piece.is_space or to_end > 2:
                features += [f"inside={piece.word_class}", f"inside={kinds[at + 1 : at + 3]}"]
            else:  # A footnote mark misread as a letter sticks to the end of a name.
                stem = class_of(piece.text[: at - piece.start])
                following = kinds[piece.end + 2]
                features += [
                    f"tail={to_end}|{stem}|{piece.word_class}",
                    f"tail={text[at : piece.end]}|{following}",
                ]
            if boxes and kind != " ":
                rise = bisect((-0.12, 0.1, 0.2, 0.35), measures.rise[at])
                features += [
                    f"rise={rise}|{kind}",
                    f"height={bisect((0.3, 0.45, 0.6, 0.85), measures.height[at])}|{kind}",
                ]
            if piece.is_cjk and at > piece.start:
                family = family_length(text[at : min(at + 3, piece.end)])
                features.append(f"family_here={family}|{min(at - piece.start, 5)}|{min(to_end, 5)}")
    return rows
