"""Labels documents with the names of the folders that they lie in."""

from pathlib import PurePosixPath as Folder

from ocrdb.archive.database import Database
from ocrdb.exceptions import OcrdbError
from ocrdb.readers.arrays import string_table
from ocrdb.readers.cells import split_name, tidy
from ocrdb.subjects.importing import LabelOptions, apply_labels
from ocrdb.subjects.report import LabelReport, UnmatchedRow

SOURCE = "folders"
SPLIT_FOLDERS = ("train", "test", "val", "valid", "validation", "dev")


def label_from_folders(db: Database, level: int | None, options: LabelOptions, report: LabelReport) -> None:
    places = db.step("labels/document_folders").fetchall()
    if not places:
        raise OcrdbError("No document of this archive came from a folder. Ingest a folder of scans first.")
    paths = [(Folder(folder), Folder(root)) for folder, root in places]
    # Documents that lie in an ingested folder itself are unsorted, unless that folder is one of several
    # alike, as after `ingest letters memos`.
    ancestors = {parent for folder, _ in paths for parent in folder.parents}
    sorted_in = {folder.parent for folder, root in paths if folder != root}
    rows = []
    for place, (folder, root) in zip(places, paths, strict=True):
        below = folder.relative_to(root).parts if folder.is_relative_to(root) else (folder.name,)
        if not below and folder not in ancestors and (not sorted_in or folder.parent in sorted_in):
            below = (folder.name,)
        names = [tidy(name) for name in below if split_name(name) not in SPLIT_FOLDERS]
        splits = [split for name in (root.name, *below) if (split := split_name(name)) in SPLIT_FOLDERS]
        subject = names[-1:] if level is None else names[level - 1 : level]
        rows.append((*place, subject[0] if subject else None, splits[-1] if splits else None))
    with db.arrow(folder_labels=string_table(("folder", "root", "subject", "split"), rows)):
        unsorted = db.step("labels/folder_labels", split=options.split).fetchall()
    apply_labels(db, SOURCE, options, report)
    count = db.value("SELECT count(DISTINCT doc_id) FROM incoming_labels")
    report.rows += count
    report.matched += count - len(unsorted)
    report.unmatched += len(unsorted)
    report.unmatched_rows += [
        UnmatchedRow(SOURCE, "", name, "lies in no subject's folder") for (name,) in unsorted
    ]
