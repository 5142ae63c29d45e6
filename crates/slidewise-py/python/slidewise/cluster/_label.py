"""Labelling a file of puzzles: one answer a line, in order, and resumable."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Any, NamedTuple

from distributed import Client, Future, wait

from .. import _native
from .._input import dumps, given
from ._job import Job, Solved

MOST_LINES_A_CHUNK = 50_000
# Chunks for each slot: the unfinished ones, and all, with those held up behind a slow one.
IN_FLIGHT, BACKLOG = 2, 16


class Labelled(NamedTuple):
    """The answers in the file, and how many of them say that their line could not be read."""

    answers: int
    invalid: int


def label(
    client: Client,
    source: str | os.PathLike[str],
    destination: str | os.PathLike[str],
    *,
    resume: bool = False,
    chunk_seconds: float = 3.0,
    progress: Callable[[int], object] | None = None,
    **defaults: Any,
) -> Labelled:
    """Does what `slidewise batch SOURCE -o DESTINATION` does, on a cluster. Workers need no files.

    Answers go to `DESTINATION.partial`, which takes the destination's place once it is complete. With
    `resume`, those that an earlier run wrote are kept. `progress` hears how many have been written.
    """
    file = _native.AnswerFile(source, destination, resume, dumps(given(defaults)))
    with closing(file), Job(client, defaults) as job:
        for answers in _share_out(job, file, chunk_seconds):
            if progress:
                progress(answers)
        return Labelled(*file.finish())


def _share_out(job: Job, file: _native.AnswerFile, chunk_seconds: float) -> Iterator[int]:
    """Yields the count of answers written. Chunks grow from one line until each takes `chunk_seconds`."""
    running: dict[Future[Solved], tuple[int, int]] = {}
    size, waiting = 1, 0
    while True:
        slots = job.slots()
        while len(running) < IN_FLIGHT * slots and waiting < BACKLOG * slots * size:
            ticket, count, chunk = file.take(size)
            if not count:
                break
            running[job.submit(chunk)] = ticket, count
            waiting += count
        if not running:
            return
        for future in wait(list(running), return_when="FIRST_COMPLETED").done:
            (ticket, count), (answers, seconds) = running.pop(future), future.result()
            size = max(1, min(int(count * chunk_seconds / max(seconds, 1e-6)), 4 * count, MOST_LINES_A_CHUNK))
            written, waiting = file.put(ticket, answers)
            yield written
