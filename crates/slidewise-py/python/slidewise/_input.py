"""From the ways to give a puzzle to the arguments of a request."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol, TypeAlias

from ._frames import as_object, as_row, has_boards, is_table, rows_of
from ._json import dumps
from ._text import decoded, file_text


class Array(Protocol):
    """A NumPy array, or anything else that turns into nested lists."""

    def tolist(self) -> Any: ...


class Playable(Protocol):
    """A `Position`."""

    def to_puzzle(self) -> Mapping[str, Any]: ...


PuzzleLike: TypeAlias = str | bytes | os.PathLike[str] | Mapping[str, Any] | Sequence[Any] | Array | Playable
"""Text, a file's path or bytes, a puzzle object or row, nested lists, an array or a position."""


def as_text(puzzle: PuzzleLike) -> str:
    if isinstance(puzzle, str):
        return decoded(puzzle)
    if isinstance(puzzle, bytes | os.PathLike):
        return file_text(puzzle)
    if hasattr(puzzle, "to_puzzle"):
        return dumps(puzzle.to_puzzle())
    if row := as_row(puzzle):
        return dumps(as_object(row))
    if is_table(puzzle) and has_boards(puzzle):
        raise TypeError("this data frame has a puzzle in each row: give one row, or call solve_many")
    if (text := dumps(puzzle)) == "null":
        raise ValueError(f"the puzzle is missing: it is {puzzle!r}")
    return text


def as_several(puzzles: PuzzleLike | Iterable[PuzzleLike]) -> list[Any]:
    """A text, a file or a mapping stands for all that it holds; anything else is a series of puzzles."""
    if isinstance(puzzles, str | bytes | os.PathLike | Mapping) or not isinstance(puzzles, Iterable):
        return [puzzles]
    return list(rows_of(puzzles, ()))


def given(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Those that are not None. `from` is Python's own word, so it may be spelt `from_`."""
    return {key.removesuffix("_"): value for key, value in settings.items() if value is not None}


def as_arguments(puzzle: PuzzleLike, settings: Mapping[str, Any]) -> dict[str, Any]:
    """The keys of a request that give the puzzle, with these settings over its own."""
    is_object = isinstance(puzzle, Mapping) and not settings and "board" in puzzle
    return {"puzzle": puzzle if is_object else as_text(puzzle), "settings": given(settings)}


def names(listed: str | Iterable[str]) -> list[str]:
    """From a list, or from a string with commas."""
    return [name.strip() for name in listed.split(",")] if isinstance(listed, str) else list(listed)


def stages(splits: bool | str | Iterable[str]) -> list[str] | None:
    """None for no splits, and an empty list for the usual ones."""
    return ([] if splits else None) if isinstance(splits, bool) else names(splits)
