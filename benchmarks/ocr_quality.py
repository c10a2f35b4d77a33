"""Word F1, the calibration of confidences, and the worth of alternatives, on the transcribed pages.

python -m benchmarks.ocr_quality [--engine NAME] [--every N]
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import mean

import numpy as np

from benchmarks.common import print_table
from benchmarks.ocr_sets import SETS, core, pages, rightness, truth, tuning_pages, word_f1
from ocrdb.page import Page
from ocrdb.readers.scans import ENGINES, ReadOptions, read_page

BANDS = [0, 0.2, 0.4, 0.6, 0.8, 0.95, 1.001]


def judged_words(page: Page, transcription: str) -> list[tuple[float, float, bool]]:
    """For each word: its confidence, whether it is right, and whether one of its alternatives is."""
    wanted = set(map(core, transcription.split()))
    shares = rightness([word.text for word in page.words], transcription)
    return [
        (word.confidence or 0, share, any(core(other.text) in wanted for other in word.alternatives))
        for word, share in zip(page.words, shares, strict=True)
        if share is not None
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", choices=ENGINES, default=ENGINES[0])
    parser.add_argument("--every", type=int, default=1, help="read only every Nth page")
    options = parser.parse_args()
    rows, judged = [], []
    with ProcessPoolExecutor() as pool:
        for name in SETS:
            files, tuning = pages(name)[:: options.every], set(tuning_pages(name))
            read = list(
                pool.map(partial(read_page, page_no=1, options=ReadOptions(engine=options.engine)), files)
            )
            scores = [word_f1(page.text, truth(file)) for file, page in zip(files, read, strict=True)]
            rest = [number for number, file in enumerate(files) if file not in tuning]
            rows.append(
                (name, len(files), mean(scores), len(rest), mean(scores[n] for n in rest) if rest else "-")
            )
            judged += [word for number in rest for word in judged_words(read[number], truth(files[number]))]
    print_table(["set", "pages", "word F1", "pages not tuned on", "their word F1"], rows)

    confidence, right, rescued = np.array(judged).reshape(-1, 3).T
    rows = []
    for low, high in zip(BANDS, BANDS[1:], strict=False):
        band = (confidence >= low) & (confidence < high)
        if (wrong := band & (right == 0)).any():
            figures = confidence[band].mean(), right[band].mean(), rescued[wrong].mean()
            rows.append((f"{low:.2f} to {high:.2f}", f"{band.sum():,}", *figures))
    print_table(
        ["confidence", "words", "mean confidence", "share right", "wrong ones with a right alternative"], rows
    )


if __name__ == "__main__":
    main()
