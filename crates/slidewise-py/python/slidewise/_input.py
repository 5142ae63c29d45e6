"""From the ways to give a puzzle to the arguments of a request."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, Protocol, TypeAlias

from ._json import dumps
from ._text import decoded, file_text


class Array(Protocol):
    """A NumPy array, or anything else that turns into nested lists."""

    def tolist(self) -> Any: ...


PuzzleLike: TypeAlias = str | bytes | os.PathLike[str] | Mapping[str, Any] | Sequence[Any] | Array
"""Text in any format, the path or bytes of a file or a picture, a puzzle object, nested lists or an array."""


def as_text(puzzle: PuzzleLike) -> str:
    if isinstance(puzzle, str):
        return decoded(puzzle)
    if isinstance(puzzle, bytes | os.PathLike):
        return file_text(puzzle)
    if (text := dumps(puzzle)) == "null":
        raise ValueError(f"the puzzle is missing: it is {puzzle!r}")
    return text


def given(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Those that are not None. `from` is Python's own word, so it may be spelt `from_`."""
    return {key.removesuffix("_"): value for key, value in settings.items() if value is not None}


def as_arguments(puzzle: PuzzleLike, settings: Mapping[str, Any]) -> dict[str, Any]:
    """The keys of a request that give the puzzle, with these settings over its own."""
    is_object = isinstance(puzzle, Mapping) and not settings and "board" in puzzle
    return {"puzzle": puzzle if is_object else as_text(puzzle), "settings": given(settings)}
