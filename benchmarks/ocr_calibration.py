"""Fit ocrdb.ocr.line_words.WEIGHTS on the tuning pages, and print them.

python -m benchmarks.ocr_calibration
"""

import math
from unittest import mock

import numpy as np
from PIL import Image
from sklearn.linear_model import LogisticRegression

from benchmarks.ocr_sets import SETS, rightness, truth, tuning_pages
from ocrdb.ocr import line_words
from ocrdb.ocr.engines import load_engine
from ocrdb.ocr.prepare import prepare, squared
from ocrdb.ocr.survey import on_white_paper, survey
from ocrdb.readers.images import pixel_aspect
from ocrdb.readers.scans import measure_page

UPSIDE_DOWN_EVERY = 12  # such pages stand for pictures and foreign scripts, in which every word is wrong


def main() -> None:
    engine = load_engine("batched", "eng")
    signs, right = [], []
    for number, path in enumerate(page for name in SETS for page in tuning_pages(name)):
        grey = on_white_paper(
            squared(np.asarray(Image.open(path).convert("L")), pixel_aspect(measure_page(path, 1)))
        )
        for quarter_turns in (0, 2) if number % UPSIDE_DOWN_EVERY == 0 else (0,):
            with mock.patch.object(line_words, "signs_of_error", wraps=line_words.signs_of_error) as spy:
                engine.read(prepare(grey, survey(grey), quarter_turns, engine.letter_height), math.inf)
            calls = [call.args for call in spy.call_args_list]
            shares = rightness([call[0] for call in calls], "" if quarter_turns else truth(path))
            for call, share in zip(calls, shares, strict=True):
                if share is not None:
                    signs.append(line_words.signs_of_error(*call))
                    right.append(share)
    weights = np.concatenate([right, 1 - np.array(right)])
    model = LogisticRegression(fit_intercept=False, max_iter=1000)
    model.fit(signs * 2, [1] * len(signs) + [0] * len(signs), sample_weight=weights)
    print(f"WEIGHTS = {tuple(model.coef_[0].round(2).tolist())}  # from {len(signs):,} words")


if __name__ == "__main__":
    main()
