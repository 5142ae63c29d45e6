"""Proving the optimum of one hard tile puzzle. The engine says what to search, and workers search it."""

import time
from collections.abc import Callable
from typing import Any

from distributed import Client, as_completed

from .. import _native
from .._engine import engine
from .._input import PuzzleLike, dumps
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

    Before each round, `progress` hears the lower bound and the length of the best solution so far.
    """
    started, source = time.perf_counter(), read(puzzle, **settings)
    with Job(client, {}) as job:
        proof = _native.Proof(engine(), dumps(source), PARTS_A_SLOT * job.slots())
        while bounds := proof.bounds():
            if progress:
                progress(*bounds)
            indices = {job.submit(part.encode()): index for index, part in enumerate(proof.parts())}
            for future, solved in as_completed(indices, with_results=True):
                if proof.record(indices[future], solved.answers):
                    break
    return Answer(proof.answer(time.perf_counter() - started), {"puzzle": source}, {})
