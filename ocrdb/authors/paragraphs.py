"""Where a paragraph starts and ends."""

import numpy as np

from ocrdb.authors.layout import Line
from ocrdb.authors.lexicon import cues_of
from ocrdb.authors.spelling import TOKEN

_LEADS_ON = {"of", "the", "and", "for", "in", "to", "with", "de", "des", "du", "et", "pour", "und", "der"}


def opening_cues(line: Line) -> tuple[str, ...]:
    first = TOKEN.search(line.text)
    return cues_of(first[0]) if first else ()


def is_abstract_heading(line: Line) -> bool:
    return line.text.strip(" .:").lower() == "abstract"


def _ends_abstract(line: Line) -> bool:
    return not line.text[0].islower() and bool({"keywords", "section", "abstract"} & set(opening_cues(line)))


def is_far_below(above: Line, line: Line) -> bool:
    if not above.box or not line.box:
        return above.block_no != line.block_no
    return not -line.size < line.box[1] - above.box[3] < 1.2 * line.size


def _runs_on(above: Line, line: Line) -> bool:
    """Whether a line stands close under another, in the same type."""
    if not above.box or not line.box:
        return False
    return (
        above.box[0] < line.box[2]
        and line.box[0] < above.box[2]
        and -0.3 < (line.box[1] - above.box[3]) / line.size < 1
        and 0.93 < line.size / above.size < 1.07
        and (line.bold, line.text.isupper()) == (above.bold, above.text.isupper())
    )


def with_run_on_lines(lines: list[Line], chosen: list[int], possible: np.ndarray) -> list[int]:
    """Add those `possible` lines that are set as one paragraph with the chosen ones."""
    found, others = list(chosen), set(np.flatnonzero(possible).tolist()) - set(chosen)
    for at in found:
        joined = {
            other
            for other in others
            if _runs_on(lines[at], lines[other]) or _runs_on(lines[other], lines[at])
        }
        found += joined
        others -= joined
    return sorted(found)


def is_submission(line: Line) -> bool:
    """Such as `submitted in partial fulfillment of the requirements`, or `Dissertation` alone."""
    cued = ["thesis" in cues_of(token) for token in TOKEN.findall(line.text[:200])]
    return sum(cued) >= 3 or line.text.lower() in ("thesis", "dissertation")


def whole_title(lines: list[Line], run: list[int]) -> list[int]:
    """Drop a label such as `Review Article` or `A Thesis` from either end; go on past a last `of`."""
    for end in (0, -1):
        if len(run) > 1 and _is_label(lines[run[end]]):
            run = run[1:] if end == 0 else run[:-1]
    last = run[-1]
    if last + 1 < len(lines) and lines[last].text.split()[-1].lower() in _LEADS_ON:
        return [*run, last + 1]
    return run


def _is_label(line: Line) -> bool:
    kinds = (
        {"thesis"} if line.text.startswith("A ") else {"genre", "thesis", "title"}
    )  # `A Review` is a subtitle
    cues = [kinds & set(cues_of(token)) for token in TOKEN.findall(line.text) if token != "A"]
    return 0 < len(cues) <= 3 and all(cues)


def whole_abstract(lines: list[Line], run: list[int]) -> list[int]:
    """Cut a run of lines at the next heading, or carry it on to the end of its sentence."""
    end = run[0] + 1
    while end < len(lines) and not _ends_abstract(lines[end]):
        unfinished = lines[end - 1].text[-1] not in ".．。?!)" and not is_far_below(
            lines[end - 1], lines[end]
        )
        if end > run[-1] and not unfinished:
            break
        end += 1
    return list(range(run[0], end))


def headed_abstract(lines: list[Line], after: int) -> list[int]:
    """The paragraph that a heading such as `Abstract` announces."""
    start = next((at for at in range(after, len(lines)) if "abstract" in opening_cues(lines[at])), len(lines))
    start += start < len(lines) and len(lines[start].text) < 20
    run: list[int] = []
    for at in range(start, len(lines)):
        if run and (_ends_abstract(lines[at]) or is_far_below(lines[at - 1], lines[at])):
            break
        run.append(at)
    return run
