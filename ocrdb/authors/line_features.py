"""What the first tier sees of each line: its words, its type and place, and its neighbours."""

import re
from bisect import bisect
from collections import Counter

import numpy as np

from ocrdb.authors.layout import Line, stacking
from ocrdb.authors.line_text import LineText
from ocrdb.authors.spelling import fold
from ocrdb.page import box_around

_EMAIL = re.compile(r"(\{[^}]{1,200}\}|[^\s@]{1,60}) ?@")
_RATIOS = (0.7, 0.85, 0.95, 1.06, 1.18, 1.35, 1.6, 2.0)
_GAPS = (0.25, 0.5, 0.8, 1.2, 2, 3.5, 7)
_LANDMARKS = ("abstract", "keywords", "section", "thesis", "adviser", "institution", "editor", "degree")


def _geometry(lines: list[Line], texts: list[LineText]) -> tuple[list[list[str]], list[int], list[int]]:
    """Each line's features of type and place, the line over it and the line under it (-1 for none)."""
    boxes = [line.box for line in lines if line.box]
    left, top, right, bottom = box_around(
        [box for box, text in zip(boxes, texts, strict=True) if text.count] or boxes
    )
    width, height = max(right - left, 1e-6), max(bottom - top, right - left, 1e-6)
    sizes = np.array([line.size for line in lines])
    body = float(np.median(np.repeat(sizes, [text.letters + 1 for text in texts])))
    heads = [
        at for at, text in enumerate(texts) if text.letters >= 12 and boxes[at][1] - top < 0.6 * height
    ] or [0]
    largest = max(sizes[heads])
    first_large = next(at for at in heads if sizes[at] > 0.93 * largest)
    stands_out = largest > 1.2 * body
    gaps = stacking(lines)
    over = np.where(np.isfinite(gaps.min(axis=1)), gaps.argmin(axis=1), -1).tolist()
    under = np.where(np.isfinite(gaps.min(axis=0)), gaps.argmin(axis=0), -1).tolist()
    rows = []
    for at, (line, (x0, y0, x1, y1)) in enumerate(zip(lines, boxes, strict=True)):
        off_centre = bisect((0.02, 0.06, 0.2), abs(x0 + x1 - left - right) / 2 / width)
        relative = bisect((0.55, 0.7, 0.82, 0.93, 1.05), line.size / largest)
        from_large = bisect((-12, -3, -0.5, 0.5, 3, 6, 10, 16, 28), (y0 - boxes[first_large][1]) / body)
        features = [
            f"size={bisect(_RATIOS, line.size / body)}",
            f"of_largest={relative}|{stands_out}",
            f"of_largest={relative}|{stands_out}|{texts[at].kind}",
            f"from_largest={from_large}|{stands_out}",
            f"y={bisect((0.01, 0.06, 0.12, 0.2, 0.3, 0.45, 0.65, 0.85), (y0 - top) / height)}",
            f"width={bisect((0.1, 0.2, 0.35, 0.52, 0.7, 0.9), (x1 - x0) / width)}",
            f"centre={off_centre}",
            f"x={bisect((0.02, 0.2, 0.48, 0.7), (x0 - left) / width)}",
            *["bold"] * line.bold,
        ]
        for side, other in (("over", over[at]), ("under", under[at])):
            if other < 0:
                features.append(f"{side}:none")
                continue
            gap = bisect(_GAPS, (gaps[at, other] if side == "over" else gaps[other, at]) / line.size)
            ratio = bisect((0.75, 0.9, 0.97, 1.03, 1.11, 1.33), lines[other].size / line.size)
            same = (
                2 <= ratio <= 4
                and lines[other].bold == line.bold
                and ((texts[other].case == "upper") == (texts[at].case == "upper"))
            )
            features += [f"{side}:gap={gap}|{same}", f"{side}:size={ratio}"]
            features += [f"{side}:other_weight"] * (lines[other].bold != line.bold)
        if over[at] >= 0 and under[at] >= 0:
            balance = (gaps[at, over[at]] - gaps[under[at], at]) / line.size
            features.append(f"nearer={bisect((-1.5, -0.3, 0.3, 1.5), balance)}")
        if at and boxes[at - 1][1] < (y0 + y1) / 2 < boxes[at - 1][3]:
            features.append(f"beside={texts[at - 1].kind}")
        elif at and over[at] != at - 1:
            features.append("new_column")
        beside = [
            other
            for other in range(min(len(lines), 40) if at < 40 and texts[at].count < 7 else 0)
            if other != at and boxes[other][1] < (y0 + y1) / 2 < boxes[other][3]
        ]
        features += sorted({f"row:{name}" for other in beside for name in texts[other].summary[:1]})
        features += ["row:email"] * any("@" in lines[other].text for other in beside)
        rows.append(features)
    return rows, over, under


def _page_kind(texts: list[LineText], lines: list[Line]) -> str:
    prose = sum(text.kind in ("prose", "cjk_prose") or text.letters > 90 for text in texts)
    if prose < 8 and sum(bool(text.cues & {"thesis", "degree"}) for text in texts) >= 2:
        return "thesis"
    labels = sum(
        "form" in text.opens or line.text.endswith(":") for text, line in zip(texts, lines, strict=True)
    )
    if labels >= 3 and labels * 2 > prose:
        return "form"
    return "prose" if prose >= 5 else "sparse" if len(lines) < 20 else "scattered"


def line_features(lines: list[Line]) -> list[list[str]]:
    mailboxes = " ".join(fold(box) for line in lines if "@" in line.text for box in _EMAIL.findall(line.text))
    texts = [LineText(line, mailboxes) for line in lines]
    count = len(lines)
    if lines[0].box:
        rows, over, under = _geometry(lines, texts)
    else:
        rows, over, under = [["plain"] for _ in lines], list(range(-1, count - 1)), [*range(1, count), -1]
    page = _page_kind(texts, lines)
    on_page = sorted({f"page_has={cue}" for text in texts for cue in text.cues if cue in _LANDMARKS})
    seen: dict[str, int] = {}
    kinds_before: Counter[str] = Counter()
    for at, (text, features) in enumerate(zip(texts, rows, strict=True)):
        place = bisect((1, 2, 3, 5, 8, 12, 20, 35), at)
        features += text.summary + text.own
        features += [f"page={page}|{text.kind}", f"page={page}|{place}"]
        features += [f"after={cue}|{bisect((2, 4, 12), at - where)}" for cue, where in seen.items()]
        features.append(
            f"prose_before={bisect((1, 3, 8, 20), kinds_before['prose'] + kinds_before['cjk_prose'])}"
        )
        if not lines[0].box:
            opens = at == 0 or lines[at - 1].block_no != lines[at].block_no
            closes = at == count - 1 or lines[at + 1].block_no != lines[at].block_no
            features += [f"plain={place}|{text.kind}", f"paragraph={opens}|{closes}"]
        for side, other in (("over", over[at]), ("under", under[at])):
            if other >= 0:
                features += [f"{side}:{name}" for name in texts[other].summary]
        if text.kind != "prose":
            features += on_page
            features.append(f"nth={min(kinds_before[text.kind], 3)}|{text.kind}|{page}")
            features.append(f"before={texts[at - 1].kind if at else None}|{text.kind}")
            features += [f"by={step}|{page}" for step in (-2, -1, 1, 2, 3) if _ends_by(texts, at + step)]
        seen.update((cue, at) for cue in _LANDMARKS if cue in text.cues)
        if text.ends_by and text.count < 4:
            seen["by"] = at
        kinds_before[text.kind] += 1
    return rows


def _ends_by(texts: list[LineText], at: int) -> bool:
    return 0 <= at < len(texts) and texts[at].ends_by and texts[at].kind != "prose"
