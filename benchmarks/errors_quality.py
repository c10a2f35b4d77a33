"""How well `ocrdb errors` finds and corrects misreadings, and ranks pages, without seeing the truth.

python -m benchmarks.errors_quality [terms | clean | ranks [FOLDER]]

`ranks` reads the transcribed scans with OCR, unless FOLDER holds their archives (books-fax.duckdb and so on).
"""

import random
import shutil
import sys
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import ocrdb
from benchmarks import errors_corpora as corpora
from benchmarks import errors_symspell as symspell
from benchmarks.common import DATA, print_table, read_jsonl
from benchmarks.errors_symspell import words_of
from benchmarks.ocr_sets import truth as transcription
from benchmarks.ocr_sets import word_f1

SCANS = {"books-fax": "books-truth", "books-300dpi": "books-truth", "forms": "forms-truth"}


def long_words(pairs: Sequence[corpora.Pair], side: str = "text") -> set[str]:
    return {word for pair in pairs for word in words_of(pair[side]) if len(word) >= 3}


def aligned_words(pairs: Sequence[corpora.Pair]) -> dict[str, str]:
    """For each word that stands in place of one transcribed word, that word."""
    meant: dict[str, Counter[str]] = defaultdict(Counter)
    for pair in pairs:
        for seen, true in corpora.differences(words_of(pair["text"]), words_of(pair["truth"])):
            if len(seen) == len(true):
                for word, true_word in zip(seen, true, strict=True):
                    meant[word][true_word] += 1
    return {word: counts.most_common(1)[0][0] for word, counts in meant.items()}


def scores(
    words: set[str],
    true_words: set[str],
    meant: Mapping[str, str],
    flagged: set[str],
    likely: Mapping[str, object],
) -> list[float]:
    """Precision, recall, F1 and the share of right corrections."""
    errors, flagged = words - true_words, flagged & words
    hits, aligned = len(errors & flagged), errors & meant.keys()
    right = sum(likely.get(word) == meant[word] for word in aligned) / len(aligned)
    return [hits / max(len(flagged), 1), hits / len(errors), 2 * hits / (len(flagged) + len(errors)), right]


def analysed(pairs: Sequence[corpora.Pair]) -> tuple[set[str], dict[str, str]]:
    """The flagged terms and the likely words of an archive of these texts."""
    with TemporaryDirectory() as folder, corpora.archive_of(pairs, Path(folder) / "texts.duckdb") as archive:
        archive.errors()
        found = archive.sql("FROM error_terms")
    return set(found.term[found.probability >= 0.5]), dict(zip(found.term, found.likely_word, strict=True))


def terms() -> None:
    development, held_out = corpora.icdar()
    everything = development + held_out
    true_words, meant = long_words(everything, "truth"), aligned_words(everything)
    ours, theirs = analysed(everything), symspell.corrections(long_words(everything))
    few = random.Random(0).sample([pair for pair in held_out if len(pair["text"]) < 5000], 10)
    rows = []
    for name, words, result in [
        ("all 813 texts", long_words(everything), ours),
        ("words of the 542 held-out texts", long_words(held_out), ours),
        ("words that no development text has", long_words(held_out) - long_words(development), ours),
        ("an archive of 10 held-out texts", long_words(few), analysed(few)),
    ]:
        rows.append([name, "ocrdb", *scores(words, true_words, meant, *result)])
        rows.append([name, "SymSpell", *scores(words, true_words, meant, set(theirs), theirs)])
    print_table(["ICDAR 2017", "system", "precision", "recall", "F1", "right corrections"], rows)


def clean() -> None:
    articles = read_jsonl(DATA / "title-pages/articles.jsonl")
    french = [text for row in articles if " les " in (text := row.get("abstract") or "")]
    tobacco = [row["text"] for row in read_jsonl(DATA / "text/tobacco-ocr.jsonl.gz")]
    rows = []
    for name, texts in [
        ("Reuters test stories (typed)", corpora.reuters("test")),
        ("TIBKAT test abstracts, English (typed)", corpora.abstracts("test", german=False)),
        ("TIBKAT test abstracts, German (typed)", corpora.abstracts("test", german=True)),
        ("French abstracts (typed)", french),
        ("Tobacco3482 (real OCR)", tobacco),
    ]:
        pairs = corpora.clean(texts)
        words = long_words(pairs)
        unknown = symspell.corrections(words, suggest=False)
        rows.append(
            [name, len(words), len(analysed(pairs)[0] & words) / len(words), len(unknown) / len(words)]
        )
    print_table(["texts", "distinct words", "flagged by ocrdb", "flagged by SymSpell (English)"], rows)


def ranks(ready: str | None = None) -> None:
    import pandas as pd

    measured = {}
    with TemporaryDirectory() as folder:
        for name, truth in SCANS.items():
            path = Path(folder) / f"{name}.duckdb"
            with ocrdb.connect(shutil.copy(Path(ready) / path.name, path) if ready else path) as archive:
                if not ready:
                    archive.ingest(DATA / "transcribed" / name)
                measured[name] = rates = _rates(archive, DATA / "transcribed" / truth)
                rates["missed_words"] = [
                    1 - word_f1(text, transcription(DATA / "transcribed" / name / page))
                    for page, text in zip(rates.name, rates.text, strict=True)
                ]
        measured["all three"] = pd.concat(measured.values())
        with corpora.archive_of(sum(corpora.icdar(), []), Path(folder) / "icdar.duckdb") as archive:
            measured["ICDAR 2017 (no confidences)"] = _rates(archive, DATA / "text/icdar2017-pairs.jsonl.gz")
    truths = ["character_error_rate", "word_error_rate", "unordered_word_error_rate", "missed_words"]
    rows = [
        [name, len(frame)]
        + [
            -frame.estimated_accuracy.corr(frame[rate], "spearman") if rate in frame else ""
            for rate in truths
        ]
        for name, frame in measured.items()
    ]
    print_table(["set", "documents", "with CER", "with WER", "with order-free WER", "with word F1"], rows)


def _rates(archive: "ocrdb.Archive", truth: Path):
    archive.errors(truth=truth)
    return archive.sql(
        "FROM true_error_rates "
        "JOIN (SELECT doc_id, string_agg(text, '') AS text FROM pages GROUP BY ALL) USING (doc_id)"
    )


if __name__ == "__main__":
    parts = {"terms": terms, "clean": clean, "ranks": ranks}
    for part in sys.argv[1:2] or parts:
        parts[part](*sys.argv[2:])
