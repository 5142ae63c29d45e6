"""Handing puzzles to workers, and stopping them again."""

import time
import uuid
from typing import Any, NamedTuple

from distributed import Client, Future, get_worker

from .. import _native
from .._engine import engine
from .._input import dumps, given

# On a worker: each job's switch. A stopped one is kept, for tasks that were already on their way.
_switches: dict[str, _native.Switch] = {}


class Solved(NamedTuple):
    answers: bytes
    seconds: float


def _switch(job: str) -> _native.Switch:
    return _switches.setdefault(job, _native.Switch())


def _solve(job: str, chunk: bytes, defaults: str) -> Solved:
    """Runs on a worker, on one thread. All tasks of a process share its engine, and so its tables."""
    limit = get_worker().memory_manager.memory_limit
    started = time.perf_counter()
    answers = _native.solve_chunk(engine(limit // 2 if limit else None), chunk, defaults, _switch(job))
    return Solved(answers, time.perf_counter() - started)


def _stop(job: str) -> None:
    _switch(job).stop()


class Job:
    """The tasks of one call. When it is left, those that still wait or run are stopped."""

    def __init__(self, client: Client, defaults: dict[str, Any]) -> None:
        self._client = client
        self._name = uuid.uuid4().hex
        self._defaults = dumps(given(defaults))
        self._submitted = 0
        self._unfinished: list[Future[Solved]] = []

    def slots(self) -> int:
        """How many tasks the cluster runs at once."""
        return max(1, sum(self._client.nthreads().values()))

    def submit(self, chunk: bytes) -> "Future[Solved]":
        """Starts on some puzzles, each a line with its number before it. Earlier tasks go first."""
        self._submitted += 1
        # One chunk travels much faster than a list, which Dask would search for futures.
        future: Future[Solved] = self._client.submit(
            _solve,
            self._name,
            chunk,
            self._defaults,
            key=f"slidewise-{self._name}-{self._submitted}",
            priority=-self._submitted,
        )
        if self._submitted % 64 == 0:
            self._unfinished = [earlier for earlier in self._unfinished if not earlier.done()]
        self._unfinished.append(future)
        return future

    def __enter__(self) -> "Job":
        return self

    def __exit__(self, *_: object) -> None:
        if self._client.status == "running":
            # Dask can withdraw a task that waits, but only the engine can stop one that runs.
            self._client.cancel(self._unfinished)
            self._client.run(_stop, self._name, on_error="ignore")
