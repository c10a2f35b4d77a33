"""Jobs that may take minutes, such as training: one runs at a time, while the pages stay open."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Request
from fastapi.responses import RedirectResponse, Response

from ocrdb.api import Archive, Rows
from ocrdb.api.base import StrPath
from ocrdb.exceptions import ArchiveBusy, OcrdbError
from ocrdb.web.rendering import Field, own_address, page

router = APIRouter()
log = logging.getLogger("ocrdb")
Kind = Literal["Training", "Evaluation", "Error analysis", "Tagging"]


@dataclass
class Job:
    kind: Kind
    back: str  # the page that started it
    started: float = field(default_factory=time.monotonic)
    done: threading.Event = field(default_factory=threading.Event)
    result: object = None
    error: str | None = None


class Worker:
    def __init__(self, path: StrPath) -> None:
        self.job: Job | None = None
        self._archive = Archive[Rows](path, wait=120)  # minutes of work should outlast an ingest's batch
        self._starting = threading.Lock()

    def start(self, job: Job, work: Callable[[Archive[Rows]], object]) -> None:
        """A second press of a button while a job runs only shows that job."""
        with self._starting:
            if self.job is None or self.job.done.is_set():
                self.job = job
                threading.Thread(target=self._run, args=(job, work), daemon=True).start()

    def _run(self, job: Job, work: Callable[[Archive[Rows]], object]) -> None:
        try:
            job.result = work(self._archive)
        except Exception as error:  # there is no caller to raise it to
            job.error = str(error)
            if not isinstance(error, OcrdbError):
                log.exception("%s failed", job.kind)
        finally:
            job.done.set()


def _when_idle(request: Request) -> None:
    """A write would wait for the job's long read, and every page would wait behind the write."""
    job = request.app.state.worker.job
    if job and not job.done.wait(2):
        raise ArchiveBusy(f"{job.kind} is still running. Try again when it is done.")


WhenIdle = Depends(_when_idle)


def _start(request: Request, kind: Kind, back: str, work: Callable[[Archive[Rows]], object]) -> Response:
    request.app.state.worker.start(Job(kind, own_address(back)), work)
    return RedirectResponse("/work", 303)


@router.post("/train")
def train(request: Request, scheme: Field = "", back: Field = "/review") -> Response:
    return _start(request, "Training", back, lambda archive: archive.retrain(scheme=scheme))


@router.post("/evaluate")
def evaluate(request: Request, model: Field) -> Response:
    back = f"/quality?{urlencode({'model': model})}"
    return _start(request, "Evaluation", back, lambda archive: archive.evaluate(model=model))


@router.post("/errors")
def analyse(request: Request) -> Response:
    return _start(request, "Error analysis", "/errors", Archive.errors)


@router.post("/authors")
def tag(request: Request, back: Field = "/") -> Response:
    return _start(request, "Tagging", back, Archive.authors)


@router.get("/work")
def progress(request: Request) -> Response:
    job = request.app.state.worker.job
    if job is None:
        return RedirectResponse("/quality", 303)
    done = job.done.is_set()
    if done and job.kind != "Training" and job.error is None:
        return RedirectResponse(job.back, 303)
    return page(request, "work.html", job=job, done=done, seconds=int(time.monotonic() - job.started))
