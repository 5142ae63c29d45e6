"""Labelling a file of puzzles: one answer a line, in order, and resumable."""

import codecs
import json
import os
import re
from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from distributed import Client, Future, wait

from .. import _native
from ._job import Job, Solved

MOST_LINES_A_CHUNK = 50_000
# Chunks for each slot: the unfinished ones, and all, with those held up behind a slow one.
IN_FLIGHT, BACKLOG = 2, 16

# What `batch` skips: a blank line, or `#` and words. A board's wall has none after it.
FILLER = re.compile(r"\s*(#(\s*|(?= ).*\s[A-Za-z]{3,}(\s.*)?))?", re.ASCII | re.DOTALL)

Line = tuple[int, str]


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
    source, destination = Path(source), Path(destination)
    partial = destination.with_name(destination.name + ".partial")
    if source.resolve(strict=True) in (destination.resolve(), partial.resolve()):
        raise ValueError(f"the answers would overwrite the puzzles in {source}")
    lines = _lines(source)
    is_complete = resume and destination.exists() and not partial.exists()
    with Job(client, defaults) as job, open(destination if is_complete else partial, "a+b") as file:
        answers, invalid = _keep(file, lines) if resume else (file.truncate(0), 0)
        for chunk in _in_order(job, lines, chunk_seconds):
            file.write("".join(answer + "\n" for answer in chunk).encode())
            file.flush()
            answers, invalid = answers + len(chunk), invalid + sum(map(_is_invalid, chunk))
            if progress:
                progress(answers)
        os.fsync(file.fileno())
    if not is_complete:
        partial.replace(destination)
    return Labelled(answers, invalid)


def _lines(source: Path) -> Iterator[Line]:
    """Each line that is neither blank nor a comment, with its number."""
    with source.open("rb") as file:
        is_wide = file.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    with source.open(encoding="utf-16" if is_wide else "utf-8-sig", errors="replace") as text:
        for number, line in enumerate(iter(lambda: text.readline(_native.MAX_BYTES), ""), 1):
            if len(line) == _native.MAX_BYTES:
                raise ValueError(f"line {number} of {source} is past the limit of {len(line) >> 20} MiB")
            if not FILLER.fullmatch(line):
                yield number, line.rstrip("\n")


def _is_invalid(answer: str) -> bool:
    return '"status":"invalid"' in answer and json.loads(answer)["status"] == "invalid"


def _id(line: str) -> Any:
    try:
        return json.loads(line).get("id")
    except (ValueError, AttributeError, RecursionError):
        return None


def _keep(file: BinaryIO, lines: Iterator[Line]) -> tuple[int, int]:
    """Passes over the lines that have their answers, and cuts off an answer that was only half written."""
    answers = invalid = length = 0
    file.seek(0)
    for raw in file:
        if not raw.endswith(b"\n"):
            break
        answer, line = raw.decode(), next(lines, None)
        has_other_id = line and '"id"' in line[1] and _id(line[1]) not in (None, _id(answer))
        if line is None or has_other_id or not answer.startswith("{"):
            raise ValueError(f"{file.name} cannot be resumed: its answer {answers + 1} is not for this input")
        answers, invalid, length = answers + 1, invalid + _is_invalid(answer), length + len(raw)
    file.truncate(length)
    return answers, invalid


def _in_order(job: Job, lines: Iterator[Line], chunk_seconds: float) -> Iterator[list[str]]:
    """The answers, a chunk at a time. Chunks grow from one line until each takes about `chunk_seconds`."""
    pending: deque[tuple[list[int], Future[Solved]]] = deque()
    size = 1
    while True:
        slots, running = job.slots(), [future for _, future in pending if not future.done()]
        while len(running) < IN_FLIGHT * slots and len(pending) < BACKLOG * slots:
            if not (chunk := list(islice(lines, size))):
                break
            running.append(job.submit([text for _, text in chunk]))
            pending.append(([number for number, _ in chunk], running[-1]))
        if not pending:
            return
        if not pending[0][1].done():
            wait(running, return_when="FIRST_COMPLETED")
        while pending and pending[0][1].done():
            numbers, future = pending.popleft()
            answers, seconds = future.result()
            fitting = int(len(numbers) * chunk_seconds / max(seconds, 1e-6))
            size = max(1, min(fitting, 4 * len(numbers), MOST_LINES_A_CHUNK))
            yield [_placed(answer, number) for answer, number in zip(answers, numbers, strict=True)]


def _placed(answer: str, number: int) -> str:
    """The answer, naming its line of the file if that could not be read."""
    if not _is_invalid(answer):
        return answer
    return json.dumps({**json.loads(answer), "line": number}, ensure_ascii=False, separators=(",", ":"))
