"""Runs tasks on worker processes, so that a crash or a hang costs one page."""

import os
import signal
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any, NamedTuple, Protocol, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# Each core has a worker, so threads inside one only get in each other's way.
ONE_THREAD = dict.fromkeys(("OMP_THREAD_LIMIT", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")


class Lost(NamedTuple):
    """Stands for the result of a task whose worker died or overran."""

    reason: str


DIED = Lost("the process that read it died")


class Pool(Protocol):
    def run(
        self, function: Callable[[Item], Result], work: Iterable[list[Item]], time_limit: float
    ) -> Iterator[tuple[Item, Result | Lost]]:
        """Results as they finish. A chunk goes to one worker, with `time_limit` seconds for each item."""

    def close(self) -> None: ...


def chunks(items: list[Item], size: int) -> Iterator[list[Item]]:
    size = max(1, size)
    return (items[start : start + size] for start in range(0, len(items), size))


def apply(function: Callable[[Item], Result], chunk: list[Item]) -> list[Result]:
    return [function(item) for item in chunk]


class InlinePool:
    """For a few files of text, which are read sooner than a worker starts."""

    def run(
        self, function: Callable[[Item], Result], work: Iterable[list[Item]], time_limit: float
    ) -> Iterator[tuple[Item, Result | Lost]]:
        return ((item, function(item)) for chunk in work for item in chunk)

    def close(self) -> None:
        pass


class _Running(NamedTuple):
    worker: Any
    chunk: list[Any]
    deadline: float


class LocalPool:
    """Each worker is an executor of its own, so that it can be killed without its neighbours."""

    def __init__(self, jobs: int | None) -> None:
        self._jobs = jobs
        self._idle: list[Any] = []
        self._running: dict[Future[Any], _Running] = {}

    def run(
        self, function: Callable[[Item], Result], work: Iterable[list[Item]], time_limit: float
    ) -> Iterator[tuple[Item, Result | Lost]]:
        queue = deque(work)
        if not queue:
            return
        from loky import BrokenProcessPool, ProcessPoolExecutor, cpu_count

        # loky replaces a worker that has grown, which is welcome and no concern of the user's.
        warnings.filterwarnings("ignore", module=r"loky\.", message="A worker")
        jobs = self._jobs or cpu_count()
        while queue or self._running:
            while queue and len(self._running) < jobs:
                if not self._idle:
                    self._idle.append(
                        ProcessPoolExecutor(
                            1, initializer=_follow_parent, initargs=(os.getpid(),), env=ONE_THREAD
                        )
                    )
                worker, chunk = self._idle.pop(), queue.popleft()
                try:
                    future = worker.submit(apply, function, chunk)
                except BrokenProcessPool:  # killed while idle
                    queue.appendleft(chunk)
                    continue
                self._running[future] = _Running(worker, chunk, time.monotonic() + time_limit * len(chunk))
            wait(self._running, timeout=1, return_when=FIRST_COMPLETED)
            for future, (worker, chunk, deadline) in list(self._running.items()):
                if future.done() and not isinstance(future.exception(), BrokenProcessPool):
                    del self._running[future]
                    self._idle.append(worker)
                    yield from zip(chunk, future.result(), strict=True)
                elif future.done() or time.monotonic() > deadline:
                    lost = DIED if future.done() else Lost(f"reading took longer than {time_limit:g} seconds")
                    del self._running[future]
                    worker.shutdown(kill_workers=True)
                    if len(chunk) > 1:
                        queue.extendleft([item] for item in chunk)  # to find the one at fault
                    else:
                        yield chunk[0], lost

    def close(self) -> None:
        for worker in [*self._idle, *(running.worker for running in self._running.values())]:
            worker.shutdown(kill_workers=True)
        self._idle.clear()
        self._running.clear()


def _follow_parent(parent: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it when it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()
