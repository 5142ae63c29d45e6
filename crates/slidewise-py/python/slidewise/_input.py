"""From Python's values to the text and JSON that the engine reads."""

import json
import os
from collections.abc import Mapping, Sequence
from typing import Any, Protocol, TypeAlias

from . import _native


class Array(Protocol):
    """A NumPy array, or anything else that turns into nested lists."""

    def tolist(self) -> Any: ...


PuzzleLike: TypeAlias = str | bytes | os.PathLike[str] | Mapping[str, Any] | Sequence[Any] | Array
"""Text in any format, a file's path or bytes, a puzzle object, nested lists or an array."""


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):
        return value.tolist()
    if hasattr(value, "to_numpy"):
        return value.to_numpy()
    if isinstance(value, bytes | os.PathLike):
        return as_text(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Sequence | set | frozenset):
        return list(value)
    raise TypeError(f"a {type(value).__name__} cannot be part of a puzzle")


dumps = json.JSONEncoder(ensure_ascii=False, default=_plain).encode


def as_text(puzzle: PuzzleLike) -> str:
    if isinstance(puzzle, str):
        return puzzle
    if isinstance(puzzle, os.PathLike):
        with open(puzzle, "rb") as file:
            puzzle = file.read(_native.MAX_BYTES + 1)
    return _native.decode(puzzle) if isinstance(puzzle, bytes) else dumps(puzzle)


def given(settings: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in settings.items() if value is not None}


def as_arguments(puzzle: PuzzleLike, settings: Mapping[str, Any]) -> dict[str, Any]:
    """The keys of a request that give the puzzle, with these settings over its own."""
    is_object = isinstance(puzzle, Mapping) and not settings and "board" in puzzle
    return {"puzzle": puzzle if is_object else as_text(puzzle), "settings": given(settings)}
