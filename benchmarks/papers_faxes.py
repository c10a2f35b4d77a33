"""Makes the faxes for Ittner's experiments: Reuters stories set as pages, degraded, and read by ocrdb."""

import json
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from rapidfuzz.distance import Levenshtein
from tqdm import tqdm

import ocrdb
from benchmarks.common import DATA, read_jsonl
from ocrdb.fixtures.fax import Damage, degrade, save_fax
from ocrdb.fixtures.render import FONTS, Layout, Report, render

WORDS = 200  # of a story, on its one page
FEWEST = {"train": 20, "test": 10}  # stories that a topic must have
# The damage to a light and to a dark copy of an 11-point page. These were set by character accuracy alone,
# so that it spreads as in the paper: about a third of the pages in each group.
SEVERITY = {
    "Liberation Serif": (1.03, 1.03),
    "Liberation Sans": (1.22, 1.07),
    "Liberation Mono": (1.37, 1.32),
    "DejaVu Serif": (1.28, 1.25),
    "DejaVu Sans": (1.44, 1.35),
}

Story = dict[str, Any]


def choose_stories(per_topic: int) -> list[Story]:
    """About `per_topic` stories of each common topic in each split. The rarest topics choose first."""
    stories = read_jsonl(DATA / "text" / "reuters.jsonl.gz")
    sizes = Counter((topic, story["split"]) for story in stories for topic in story["subjects"])
    topics = {topic for topic, _ in sizes if all(sizes[topic, split] >= n for split, n in FEWEST.items())}
    shuffled = [stories[place] for place in np.random.default_rng(0).permutation(len(stories))]
    chosen: dict[str, Story] = {}
    taken: Counter[tuple[str, str]] = Counter()
    for topic in sorted(topics, key=lambda topic: (sizes[topic, "train"], topic)):
        for story in shuffled:
            wanted = topic in story["subjects"] and taken[topic, story["split"]] < per_topic
            if wanted and story["id"] not in chosen:
                text = " ".join(word for word in story["text"].split()[:WORDS] if word.isprintable())
                subjects = sorted(topics.intersection(story["subjects"]))
                chosen[story["id"]] = story | {"text": text, "subjects": subjects}
                taken.update((subject, story["split"]) for subject in subjects)
    return sorted(chosen.values(), key=lambda story: story["id"])


def write_fax(story: Story, path: Path) -> None:
    rng = np.random.default_rng(list(story["id"].encode()))
    layout = Layout(str(rng.choice(list(FONTS))), float(rng.choice([10, 11, 12])))
    [page] = render(Report(story["text"]), layout)
    # The empty foot of the page would only cost time.
    last_inked_row = int(np.flatnonzero(np.asarray(page).min(axis=1) < 128)[-1])
    page = page.crop((0, 0, page.width, min(last_inked_row + 200, page.height)))
    dark = bool(rng.integers(2))
    damage = Damage.draw(SEVERITY[layout.family][dark] * (layout.points / 11) ** 1.4, rng, dark)
    if dark:  # or else its strokes would have to run together before it is misread
        damage = replace(damage, blur=1.5 * damage.blur, dropped_lines=2 * damage.dropped_lines)
    save_fax([degrade(page, damage, rng)], path)


def read_faxes(stories: list[Story], folder: Path) -> Path:
    """The archive of the stories' faxes, labelled. Pages that are in `folder` already are not made again."""
    pages = folder / "pages"
    pages.mkdir(parents=True, exist_ok=True)
    for story in tqdm(stories, "Rendering", disable=None):
        if not (path := pages / f"{story['id']}.tif").exists():
            write_fax(story, path)
    labels = folder / "labels.csv"
    rows = (f"{s['id']}.tif,{subject},{s['split']}\n" for s in stories for subject in s["subjects"])
    labels.write_text("file,subject,split\n" + "".join(rows))
    with ocrdb.connect(folder / "faxes.duckdb") as archive:
        archive.ingest(pages)
        archive.label(labels)
        return archive.path


def write_texts(stories: list[Story], path: Path) -> Path:
    path.write_text("".join(json.dumps(story) + "\n" for story in stories))
    return path


def character_accuracy(truth: str, text: str) -> float:
    return max(0.0, 1 - Levenshtein.distance(truth, " ".join(text.split())) / len(truth))
