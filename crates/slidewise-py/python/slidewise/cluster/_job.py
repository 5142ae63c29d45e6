"""Handing puzzles to workers, and stopping them again."""

import time
import uuid
from typing import Any, NamedTuple

from distributed import Client, Future, get_worker

from .. import _native
from .._engine import engine
from .._input import as_object, dumps

# On a worker: each job's switch. A stopped one is kept, for tasks that were already on their way.
_switches: dict[str, _native.Switch] = {}


class Solved(NamedTuple):
    answers: list[str]
    seconds: float


def _switch(job: str) -> _native.Switch:
    return _switches.setdefault(job, _native.Switch())


def _solve(job: str, lines: str, defaults: str) -> Solved:
    """Runs on a worker, on one thread. All tasks of a process share its engine, and so its tables."""
    limit = get_worker().memory_manager.memory_limit
    started = time.perf_counter()
    answers = engine(limit // 2 if limit else None).solve_many(lines.split("\n"), defaults, 1, _switch(job))
    return Solved(answers, time.perf_counter() - started)


def _stop(job: str) -> None:
    _switch(job).stop()


class Job:
    """The tasks of one call. When it is left, those that still wait or run are stopped."""

    def __init__(self, client: Client, defaults: dict[str, Any]) -> None:
        self._client = client
        self._name = uuid.uuid4().hex
        self._defaults = dumps(as_object("", defaults))
        self._submitted = 0
        self._unfinished: list[Future[Solved]] = []
        # A misspelt setting fails here, and not on every worker.
        engine().solve_many([], self._defaults, 1, _native.Switch())

    def slots(self) -> int:
        """How many tasks the cluster runs at once."""
        return max(1, sum(self._client.nthreads().values()))

    def submit(self, puzzles: list[str]) -> "Future[Solved]":
        """Starts on some puzzles, each one line of text. Earlier tasks go first."""
        self._submitted += 1
        # One string travels much faster than a list, which Dask would search for futures.
        future: Future[Solved] = self._client.submit(
            _solve,
            self._name,
            "\n".join(puzzles),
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
