"""Labelling a file of puzzles: one answer a line, in order, and resumable."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Any, NamedTuple

from distributed import Client

from .. import _native
from .._input import given
from .._json import dumps
from ._job import Job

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

    Answers go to `DESTINATION.partial`, which takes the destination's place once it is complete. If the
    cluster fails, that is a `ClusterError`, and the same call goes on from the answers that were written.
    `resume` also extends a complete file, and refuses the answers to other input or settings. `progress`
    hears how many have been written.
    """
    file = _native.AnswerFile(os.fspath(source), os.fspath(destination), resume, dumps(given(defaults)))
    with closing(file), Job(client, defaults) as job:
        for answers in _share_out(job, file, chunk_seconds):
            if progress:
                progress(answers)
        return Labelled(*file.finish())


def _share_out(job: Job, file: _native.AnswerFile, chunk_seconds: float) -> Iterator[int]:
    """Yields the count of answers written. Chunks grow from one line until each takes `chunk_seconds`."""
    running: dict[int, int] = {}
    size, waiting = 1, 0
    while True:
        slots = job.slots()
        while len(running) < IN_FLIGHT * slots and waiting < BACKLOG * slots * size:
            ticket, count, chunk = file.take(size)
            if not count:
                break
            job.submit(ticket, chunk)
            running[ticket] = count
            waiting += count
        if not running:
            return
        for ticket, (answers, seconds) in job.collect():
            size = _next_size(running.pop(ticket), seconds, chunk_seconds)
            written, waiting = file.put(ticket, answers)
            yield written


def _next_size(count: int, seconds: float, chunk_seconds: float) -> int:
    return int(max(1, min(4 * count, MOST_LINES_A_CHUNK, count * chunk_seconds / max(seconds, 1e-6))))
