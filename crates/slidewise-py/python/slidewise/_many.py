"""A task for each of many puzzles, on all threads."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from . import _native
from ._engine import engine
from ._frames import as_object, as_row, frame, rows_of
from ._input import PuzzleLike, as_text, given, stages
from ._json import dumps
from ._results import Answer, Grade, Hints, Result, Review

if TYPE_CHECKING:
    import pandas

R = TypeVar("R", bound=Result)


class Results(list[R]):
    """One for each puzzle, in order."""

    _index: Any = None

    def to_frame(self) -> "pandas.DataFrame":
        """A row for each, under the index of the puzzles' data frame, and with its other columns."""
        keys = {"seconds", "expanded", *(self[0]._keys() if self else ())}
        index = self._index if self._index is not None and len(self._index) == len(self) else None
        return frame((result.to_dict() for result in self), keys, index)


def solve_many(
    puzzles: Iterable[PuzzleLike], *, all: bool = False, max_solutions: int | None = None, **defaults: Any
) -> Results[Answer]:
    """Solves puzzles, or the rows of a data frame. A bad one has the status "invalid" and an `error`.

    >>> [answer.length for answer in solve_many(["1 2/0 3", "0 2/1 3"], method="optimal")]
    [1, 2]
    """
    return _run(Answer, {"task": "solve", "all": all, "max_solutions": max_solutions}, puzzles, defaults)


def grade_many(puzzles: Iterable[PuzzleLike], **defaults: Any) -> Results[Grade]:
    """Grades each one's `response`.

    >>> grade_many([{"board": "1 2/0 3", "response": "Slide the 3 left."}])[0].correct
    True
    """
    return _run(Grade, {"task": "grade", "response": ""}, puzzles, defaults, "response")


def hints_many(puzzles: Iterable[PuzzleLike], **defaults: Any) -> Results[Hints]:
    """Rates each one's legal moves, after its `moves` if it has any."""
    return _run(Hints, {"task": "hints"}, puzzles, defaults, "moves")


def review_many(
    puzzles: Iterable[PuzzleLike], *, splits: bool | str | Iterable[str] = False, **defaults: Any
) -> Results[Review]:
    """Rates each one's `moves`. `splits` is as for `review`."""
    return _run(Review, {"task": "review", "moves": "", "splits": stages(splits)}, puzzles, defaults, "moves")


def _run(
    result: type[R], task: dict[str, Any], puzzles: Iterable[Any], defaults: dict[str, Any], *own: str
) -> Results[R]:
    if isinstance(puzzles, str | bytes | Mapping) or as_row(puzzles, own):
        name = task["task"]
        raise TypeError(f"{name}_many takes many puzzles: put this one in a list, or call {name}")
    own = (*own, "notation")
    rows = rows_of(puzzles, own)
    lines = [row if type(row) is str and row.isascii() else _line(row, own) for row in rows]
    texts = [line for line in lines if isinstance(line, str)]
    notation = defaults.pop("notation", None)
    answers = iter(_native.run_many(engine(), dumps(task), texts, dumps(given(defaults)), notation))
    results = Results(
        result(next(answers), line, defaults) if isinstance(line, str) else result(line, "", {})
        for line in lines
    )
    results._index = puzzles.index if hasattr(puzzles, "iloc") and hasattr(puzzles, "index") else None
    return results


def _line(puzzle: Any, own: tuple[str, ...]) -> str | dict[str, Any]:
    """The puzzle's text, or the answer to one that cannot even be written for the engine."""
    try:
        row = puzzle if isinstance(puzzle, Mapping) and "board" in puzzle else as_row(puzzle, own)
        return as_text(as_object(row, own) if row else puzzle)
    except ValueError as error:
        keys = puzzle if isinstance(puzzle, Mapping) else {}
        echoed = {key: keys[key] for key in ("id", "meta") if key in keys}
        return {**echoed, "status": "invalid", "error": str(error)}
