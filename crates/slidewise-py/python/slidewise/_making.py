"""Files for a game or a printer."""

from base64 import b64decode
from collections.abc import Iterable
from typing import Any, Literal

from ._engine import obtain
from ._input import PuzzleLike, as_arguments, as_several
from ._results import Puzzle, Puzzles
from ._tasks import convert

Levels = PuzzleLike | Iterable[PuzzleLike]


def _as_one_input(levels: Levels, settings: dict[str, Any]) -> dict[str, Any]:
    return as_arguments([puzzle for part in as_several(levels) for puzzle in convert(part, **settings)], {})


def pack(levels: Levels, *, notation: str | None = None, **settings: Any) -> Puzzles:
    """The levels with ids, and in `meta` a solution, figures of difficulty and a thumbnail.

    `levels` is a file, a text or a list of puzzles. One that cannot be won is a ValueError.

    >>> pack(["1 2/0 3"])[0]["meta"]["solution"]
    ['L']
    """
    response = obtain("pack", **_as_one_input(levels, settings), notation=notation)
    if response["status"] != "done":
        raise ValueError(response["reason"])
    return Puzzles(Puzzle(level) for level in response["levels"])


def render(
    levels: Levels,
    *,
    paper: Literal["a4", "letter"] = "a4",
    per_page: int | None = None,
    notation: str | None = None,
    **settings: Any,
) -> bytes:
    """A PDF of numbered puzzles, with an answer key. `levels` is a file, a text or a list of puzzles.

    >>> render(["1 2/0 3"], paper="letter")[:4]
    b'%PDF'
    """
    arguments = _as_one_input(levels, settings)
    return b64decode(obtain("render", **arguments, paper=paper, per_page=per_page, notation=notation)["pdf"])
