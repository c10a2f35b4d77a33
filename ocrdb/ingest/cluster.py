"""Runs tasks on a Dask cluster whose workers see the files under the same paths."""

import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from typing import Any

from ocrdb.exceptions import SetupError
from ocrdb.ingest.workers import DIED, Item, Lost, Result, apply

log = logging.getLogger("ocrdb")
_QUEUED_A_THREAD = 3


class ClusterPool:
    """Dask gives a dead worker's task to another. Hangs are left to the readers' own time limit."""

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise SetupError("--scheduler needs Dask. Install ocrdb with its `cluster` extra.") from None
        try:
            self._client = Client(address, timeout=15, set_as_default=False)
        except (OSError, ValueError) as error:
            raise SetupError(f"No Dask scheduler answers at {address}: {error}") from None
        if not self._client.nthreads():
            log.warning("Waiting for a worker to join %s.", address)

    def run(
        self, function: Callable[[Item], Result], work: Iterable[list[Item]], time_limit: float
    ) -> Iterator[tuple[Item, Result | Lost]]:
        from distributed import KilledWorker, as_completed

        queue = deque(work)
        running: dict[Any, list[Item]] = {}
        finished = as_completed(loop=self._client.loop)
        while queue or running:
            # Asked each time, since a batch system adds and removes workers as it likes.
            window = _QUEUED_A_THREAD * max(1, sum(self._client.nthreads().values()))
            while queue and len(running) < window:
                chunk = queue.popleft()
                future = self._client.submit(_Call(function, chunk), pure=False)
                running[future] = chunk
                finished.add(future)
            for future in finished.next_batch():
                chunk = running.pop(future)
                try:
                    yield from zip(chunk, future.result(), strict=True)
                except KilledWorker:
                    if len(chunk) > 1:
                        queue.extendleft([item] for item in chunk)
                    else:
                        yield chunk[0], DIED
                except CancelledError:
                    raise SetupError("The scheduler was lost. Run the ingest again to go on.") from None

    def close(self) -> None:
        self._client.close()


class _Call:
    """Keeps Dask from searching the chunk's tuples for tasks of its own."""

    def __init__(self, function: Callable[[Any], Any], chunk: list[Any]) -> None:
        self._arguments = function, chunk

    def __call__(self) -> list[Any]:
        return apply(*self._arguments)
