"""Lets a scan join the document that so far is only its catalogue record."""

import logging

from ocrdb.archive.database import Database

log = logging.getLogger("ocrdb")
MOST_NAMED = 20


def match_scans(db: Database) -> None:
    """From the temporary table incoming_scans(scan_no, name, path), make joining_scans(scan_no, doc_id)."""
    if not db.value("SELECT EXISTS (FROM catalog_records)"):
        db.execute("CREATE OR REPLACE TEMP TABLE joining_scans (scan_no BIGINT, doc_id INTEGER)")
        return
    db.step("catalog/scan_keys")
    db.step("catalog/link_keys")
    ambiguous = db.step("catalog/joining_scans").fetchall()
    for name, key in ambiguous[:MOST_NAMED]:
        log.warning("The record %s joins no scan: %r is ambiguous.", name, key)
    if len(ambiguous) > MOST_NAMED:
        log.warning("%d more records are ambiguous.", len(ambiguous) - MOST_NAMED)
