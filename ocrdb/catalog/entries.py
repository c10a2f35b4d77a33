"""What the archive has to say about one document, on its way to a record in any format."""

from dataclasses import dataclass, field
from datetime import date, datetime
from pathlib import PurePath
from urllib.parse import quote

from ocrdb.catalog.people import Person
from ocrdb.catalog.provenance import Provenance
from ocrdb.catalog.subject_fields import Subject
from ocrdb.exceptions import UsageError


@dataclass(frozen=True)
class RecordOptions:
    min_confidence: float = 0.8
    # Where the scans are published: a document's link is this and its name.
    base_url: str | None = None
    names_in_700: bool = False
    collection: str | None = None
    # A path on this machine is of use in a file, but is not for a harvester to see.
    link_to_files: bool = True

    def __post_init__(self) -> None:
        if not 0 <= self.min_confidence <= 1:
            raise UsageError(f"--min-confidence must be between 0 and 1, not {self.min_confidence:g}")
        if self.base_url is not None and "://" not in self.base_url:
            raise UsageError(
                f"--base-url must be a URL such as https://example.org/scans/, not {self.base_url!r}"
            )


@dataclass(frozen=True, slots=True)
class Statement:
    """A title or an abstract. Like a subject or a name, it has a provenance only if a machine made it."""

    text: str
    provenance: Provenance | None = None


@dataclass(slots=True)
class Entry:
    doc_id: int
    record_id: str
    name: str
    split: str | None
    added_at: datetime
    changed_at: datetime
    path: str | None
    pages: int
    ocr_quality: float | None
    imported: str | None
    control_number: str | None
    # Whether the imported record's 001 is enough to know it again.
    has_own_number: bool
    title: Statement | None = None
    abstract: Statement | None = None
    authors: list[tuple[Person, Provenance | None]] = field(default_factory=list)
    subjects: list[tuple[Subject, Provenance | None]] = field(default_factory=list)
    rejected: list[Subject] = field(default_factory=list)
    # Which of "title", "abstract" and "authors" a person has settled in review.
    reviewed: frozenset[str] = frozenset()
    # The processes that have run on it here, whose fields in an earlier export are out of date.
    redone: tuple[str, ...] = ()
    # The name tagger's model, if it has seen the document.
    tagger: str | None = None
    tagged_on: date | None = None

    def link(self, options: RecordOptions) -> str:
        if options.base_url:
            separator = "" if options.base_url.endswith(("/", "=")) else "/"
            return options.base_url + separator + quote(self.name)
        if self.path and options.link_to_files and PurePath(self.path).is_absolute():
            return PurePath(self.path).as_uri()
        return f"urn:ocrdb:{self.record_id}"
