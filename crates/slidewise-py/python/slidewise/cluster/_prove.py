"""Proving the optimum of one hard tile puzzle. The engine says what to search, and workers search it."""

import time
from collections.abc import Callable
from typing import Any

from distributed import Client

from .. import _native
from .._engine import engine
from .._input import PuzzleLike
from .._json import dumps
from .._results import Answer
from .._tasks import read
from ._job import Job

# The parts' searches differ widely in size, so each slot gets many.
PARTS_A_SLOT = 32


def prove(
    client: Client,
    puzzle: PuzzleLike,
    *,
    progress: Callable[[int, int], object] | None = None,
    **settings: Any,
) -> Answer:
    """Does what `solve(puzzle, method="optimal")` does for tiles, on a cluster.

    Before each round, `progress` hears the lower bound and the length of the best solution so far. An
    exception that ends the rounds, such as a `ClusterError` or a `KeyboardInterrupt`, has these as its
    attribute `answer`.
    """
    started, source = time.perf_counter(), read(puzzle, **settings)
    proof = _native.Proof(engine(), dumps(source))

    def answer() -> Answer:
        return Answer(proof.answer(time.perf_counter() - started), {"puzzle": source}, {})

    try:
        with Job(client, {}) as job:
            while bounds := proof.bounds():
                if progress:
                    progress(*bounds)
                _run_round(job, proof)
    except BaseException as stop:
        vars(stop)["answer"] = answer()
        raise
    return answer()


def _run_round(job: Job, proof: _native.Proof) -> None:
    for index, part in enumerate(proof.parts(PARTS_A_SLOT * job.slots())):
        job.submit(index, part.encode())
    while not any(proof.record(index, solved.answers) for index, solved in job.collect()):
        pass
