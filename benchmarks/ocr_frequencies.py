"""Learn ocrdb/ocr/frequencies-eng.txt from three corpora, none of which OCR is measured on.

python -m benchmarks.ocr_frequencies
"""

import gzip
import math
import re
from collections import Counter, defaultdict
from pathlib import Path

import ocrdb.ocr
from benchmarks.common import DATA, read_jsonl
from ocrdb.ocr.installation import model_files
from ocrdb.ocr.lexicon import Lexicon
from ocrdb.ocr.traineddata import TrainedData
from ocrdb.ocr.word_list import WordList

RAREST = 13
CREDIT = """\
# Each line: a rarity (minus the natural logarithm of a frequency), then the English words that have it.
# Made by benchmarks/ocr_frequencies.py, from word counts in Reuters-21578 (Reuters Ltd., Carnegie Group,
# David D. Lewis), TIBKAT (D'Souza and others, TIB; CC BY 4.0) and the transcriptions of ICDAR 2017 post-OCR
# (Chiron, Doucet, Coustaty, Visani and Moreux).
"""


def corpora() -> list[list[str]]:
    with gzip.open(DATA / "library-subjects/tibkat-train.tsv.gz", "rt", encoding="utf-8") as lines:
        abstracts = [line.split("\t")[0] for line in lines if " the " in line and " und " not in line]
    news = [row["text"] for row in read_jsonl(DATA / "text/reuters.jsonl.gz") if row["split"] == "train"]
    return [abstracts, news, [row["truth"] for row in read_jsonl(DATA / "text/icdar2017-pairs.jsonl.gz")]]


def main() -> None:
    model = TrainedData(model_files("eng")[0])
    listed = Lexicon(WordList("", model.characters(), model.word_graph()))
    shares: dict[str, list[float]] = defaultdict(list)
    for texts in corpora():
        counts = Counter(word for text in texts for word in re.findall(r"[^\W\d_]+", text.lower()))
        total = counts.total()
        for word, count in counts.items():
            shares[word].append(count / total)
    by_rarity = defaultdict(list)
    for word, found in sorted(shares.items()):
        # The middle of the three, so that one corpus's jargon or old spelling does not count as common.
        middle = sorted([*found, 0, 0])[-2]
        rarity = round(-math.log(0.9 * middle + 0.1 * sum(found) / 3))
        if rarity <= RAREST and listed.knows(word):
            by_rarity[rarity].append(word)
    lines = [f"{rarity} {' '.join(words)}\n" for rarity, words in sorted(by_rarity.items())]
    Path(ocrdb.ocr.__file__).with_name("frequencies-eng.txt").write_text(CREDIT + "".join(lines), "utf-8")


if __name__ == "__main__":
    main()
