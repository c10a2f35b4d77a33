"""Where Tesseract and its languages are, and what to say when they are not."""

import functools
import re
import shutil
import subprocess
from pathlib import Path

from ocrdb.exceptions import SetupError, UsageError

_NOT_INSTALLED = (
    "Tesseract is not installed, or not on the PATH. Install it with `sudo apt install tesseract-ocr` "
    "(Debian, Ubuntu), `sudo dnf install tesseract` (Fedora), `brew install tesseract` (macOS) "
    "or `conda install -c conda-forge tesseract`."
)


class UnsupportedModel(Exception):
    """The batched engine cannot serve this model, and the tesseract command has to."""


def model_files(lang: str) -> list[Path]:
    """The .traineddata file of each language in `lang`, such as "eng+fra"."""
    command = shutil.which("tesseract")
    if command is None:
        raise SetupError(_NOT_INSTALLED)
    names = lang.split("+")
    if not all(re.fullmatch(r"\w[\w/-]*", name) for name in names):
        raise UsageError(f"{lang!r} is not a language: give Tesseract's names, such as eng or eng+fra")
    folder, installed = _languages(command)
    for name in names:
        if name not in installed:
            package = name.lower().replace("_", "-")
            raise SetupError(
                f"Tesseract has no language {name!r} (installed: {', '.join(installed) or 'none'}). "
                f"Install it with `sudo apt install tesseract-ocr-{package}` (Debian, Ubuntu) or "
                f"`brew install tesseract-lang` (macOS), or put {name}.traineddata in {folder}."
            )
    return [folder / f"{name}.traineddata" for name in names]


@functools.cache
def _languages(command: str) -> tuple[Path, list[str]]:
    try:
        listing = subprocess.run(
            [command, "--list-langs"], capture_output=True, text=True, timeout=60, check=True
        )
    except (OSError, subprocess.SubprocessError) as error:
        raise SetupError(f"Tesseract does not run ({error}). Install it again.") from error
    heading, *names = listing.stdout.splitlines() or [""]
    folder = re.search(r'"(.*)"', heading)  # Tesseract 4 does not name it
    return Path(folder[1] if folder else "tessdata"), [name for name in names if name != "osd"]
