"""The process's one engine, which keeps its tables loaded between calls."""

import os
import threading
import warnings
from typing import Any

from . import _native
from ._input import given
from ._json import dumps, loads

ADVICE = {
    "kind": "kind= says whether it is tiles, blocks or gems",
    "size": "give size=, or end each row with /",
    "goal": "if that is meant, draw the solved board with goal=",
    "target": "name the piece to get out with target=",
    "goal-or-exit": "draw one with goal=, or name a piece and a side with target= and exit=",
    "batch": "give a goal with goal=; solve_many takes many puzzles",
    "pick": "choose one by its id or number with pick=, or get all with convert",
    "named-goal": 'give goal="blank-first" or goal="standard"',
    "rules": 'give rules="panel" for a stack, or else size=',
    "crop": "crop=(x, y, width, height) says where the board is; size= and kind= say what it is",
    "goal-picture": "give the solved picture with goal=",
    "confirm": 'check what read() gives against the picture, and pass that without meta["doubts"]',
}

_lock = threading.Lock()
_engine: _native.Engine | None = None


def configure(
    *, threads: int | None = None, memory: int | None = None, cache: str | os.PathLike[str] | bool = True
) -> None:
    """Replaces the engine, and so drops the tables that it has loaded.

    `threads` defaults to one for each core, and `memory`, in bytes, to half of the machine's. `cache` is the
    folder of tables: True for the one that the command line uses, False for none.
    """
    global _engine
    if any(limit is not None and limit < 1 for limit in (threads, memory)):
        raise ValueError("threads and memory must be above 0")
    folder = (_native.user_cache() if cache else None) if isinstance(cache, bool) else os.fspath(cache)
    _engine = _native.Engine(threads, memory, folder)


def engine(memory: int | None = None) -> _native.Engine:
    """The engine. `memory` counts only if there is none yet."""
    global _engine
    with _lock:
        if _engine is None:
            _engine = _native.Engine(None, memory, _native.user_cache())
        return _engine


def ask(task: str, on: _native.Engine | None = None, /, **arguments: Any) -> dict[str, Any]:
    """The response to a request, from this engine or the process's. Bad input is a ValueError."""
    response: dict[str, Any] = loads((on or engine()).respond(dumps({"task": task, **given(arguments)})))
    if response.get("status") == "invalid":
        raise ValueError(_message(response))
    return response


def obtain(task: str, **arguments: Any) -> dict[str, Any]:
    """The same, for a function whose result has no status by which to say that it gave up."""
    return completed(ask(task, **arguments))


def completed(response: dict[str, Any]) -> dict[str, Any]:
    """The response, unless it gave up: that is a MemoryError or a TimeoutError."""
    if response["status"] == "gave-up":
        raise (MemoryError if response["code"] == "memory" else TimeoutError)(response["reason"])
    return response


def warn_of(notes: list[str]) -> None:
    """For a result that has no place for notes. The warning points at the caller's caller."""
    for note in dict.fromkeys(notes):
        warnings.warn(note, RuntimeWarning, stacklevel=3)


def _message(refusal: dict[str, Any]) -> str:
    place = ""
    if "line" in refusal:
        place = f"line {refusal['line']}, column {refusal['column']}: "
    elif cell := refusal.get("cell"):
        place = f"row {cell['row'] + 1}, column {cell['column'] + 1}: "
    advice = ADVICE.get(refusal.get("remedy", ""))
    return f"{place}{refusal['error']}" + (f"; {advice}" if advice else "")
