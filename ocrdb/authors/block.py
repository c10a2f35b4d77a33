"""The authors' block: its characters, each with a box where the page has geometry."""

from dataclasses import dataclass, field
from statistics import median

from ocrdb.authors.layout import Frame, Line, is_spaced
from ocrdb.authors.readings import as_a_name
from ocrdb.authors.spelling import CJK
from ocrdb.page import Box, Word

_NARROW, _WIDE = "iljtfrI.,;:'!|()-1 ", "mwMW@"


@dataclass
class Block:
    """Rows are parted by newlines. A space's box is the gap that it stands for."""

    text: str = ""
    boxes: list[Box] = field(default_factory=list)  # upright; empty for plain text
    originals: list[Box | None] = field(default_factory=list)  # on the original page; None for white space
    line_indexes: list[int] = field(default_factory=list)  # the line that each character comes from


def advance_of(character: str) -> float:
    """A character's usual width in ems."""
    if CJK.match(character) or character == "\u3000":
        return 1.0
    return (
        0.3 if character in _NARROW else 0.85 if character in _WIDE else 0.68 if character.isupper() else 0.5
    )


def block_of(lines: list[Line], chosen: list[int], frame: Frame) -> Block:
    """Join the chosen lines, row by row and from left to right."""
    block = Block()
    for row in _rows(lines, chosen):
        for index in row:
            line = lines[index]
            if not line.words:
                text = "\n" * bool(block.text) + line.text
                block.text += text
                block.line_indexes += [index] * len(text)
            for word in line.words:
                opens_row = index == row[0] and word is line.words[0]
                _add_word(block, as_a_name(word), frame, index, line.size, opens_row)
    return block


def _rows(lines: list[Line], chosen: list[int]) -> list[list[int]]:
    boxes = {index: box for index in chosen if (box := lines[index].box)}
    if not boxes:
        return [[index] for index in chosen]
    rows: list[list[int]] = []
    for index in sorted(chosen, key=lambda at: boxes[at][1] + boxes[at][3]):
        if rows and (boxes[index][1] + boxes[index][3]) / 2 < boxes[rows[-1][0]][3]:
            rows[-1].append(index)
        else:
            rows.append([index])
    return [sorted(row, key=lambda at: boxes[at][0]) for row in rows]


def _add_word(block: Block, word: Word, frame: Frame, index: int, size: float, opens_row: bool) -> None:
    measured = word.char_boxes and len(word.char_boxes) == len(word.text)
    originals = list(word.char_boxes or ()) if measured else _estimated_boxes(word, frame)
    for at, (character, original) in enumerate(zip(word.text, originals, strict=True)):
        box = frame.upright(original)
        if block.text:
            before = block.boxes[-1]
            gap = (box[0] - before[2]) / size
            if at:  # Readers run words together, above all in Japanese, but the gap is still there.
                capital = character.isupper() and word.text[at - 1].islower()
                spaced = (capital and gap > 0.2) or (gap > 0.3 and bool(CJK.match(character)))
            else:
                spaced = opens_row or is_spaced(block.text, character, gap)
            if spaced:
                block.text += "\n" if opens_row and not at else " "
                block.boxes.append((before[2], box[1], max(box[0], before[2]), box[3]))
                block.originals.append(None)
                block.line_indexes.append(index)
        block.text += character
        block.boxes.append(box)
        block.originals.append(original)
        block.line_indexes.append(index)


def _estimated_boxes(word: Word, frame: Frame) -> list[Box]:
    """Share a word's box among its characters, along the direction of writing."""
    x0, y0, x1, y1 = word.box or (0, 0, 0, 0)
    advances = [advance_of(character) for character in word.text]
    total, done, boxes = sum(advances), 0.0, []
    turns = round(frame.angle / 90) % 4
    for advance in advances:
        start, end = done / total, (done + advance) / total
        if turns in (1, 2):
            start, end = 1 - end, 1 - start
        if turns % 2:
            boxes.append((x0, y0 + start * (y1 - y0), x1, y0 + end * (y1 - y0)))
        else:
            boxes.append((x0 + start * (x1 - x0), y0, x0 + end * (x1 - x0), y1))
        done += advance
    return boxes


def row_metrics(text: str, boxes: list[Box]) -> tuple[float, float]:
    """The em and the baseline of one row."""
    letters = [(sign, box) for sign, box in zip(text, boxes, strict=True) if sign.isalpha()]
    if not letters:
        return max(max((box[3] - box[1] for box in boxes), default=1), 0.01), boxes[0][3] if boxes else 0
    square = [max(box[3] - box[1], box[2] - box[0]) for sign, box in letters if CJK.match(sign)]
    capitals = [(box[3] - box[1]) / 0.7 for sign, box in letters if sign.isupper()]
    em = median(square or capitals or [(box[3] - box[1]) / 0.6 for _, box in letters])
    return max(em, 0.01), median(box[3] for _, box in letters)
