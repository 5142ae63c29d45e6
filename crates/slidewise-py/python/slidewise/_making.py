"""Files for a game or a printer."""

from base64 import b64decode
from collections.abc import Iterable
from typing import Any, Literal

from ._engine import obtain, warn_of
from ._input import PuzzleLike, as_several
from ._json import dumps
from ._results import Puzzle, Puzzles
from ._tasks import convert

Levels = PuzzleLike | Iterable[PuzzleLike]


def _read_all(levels: Levels, settings: dict[str, Any]) -> list[Puzzle]:
    return [puzzle for part in as_several(levels) for puzzle in convert(part, **settings)]


def pack(levels: Levels, *, notation: str | None = None, **settings: Any) -> Puzzles:
    """The levels with ids, and in `meta` a solution, figures of difficulty and a thumbnail.

    `levels` is a file, a text or a list of puzzles. One that cannot be won is a ValueError.

    >>> pack(["1 2/0 3"])[0]["meta"]["solution"]
    ['L']
    """
    puzzles = _read_all(levels, settings)
    response = obtain("pack", puzzle=dumps(puzzles), notation=notation)
    if response["status"] != "done":
        raise ValueError(response["reason"])
    pairs = zip(response["levels"], puzzles, strict=True)
    return Puzzles(Puzzle._noted(level, {"notes": puzzle.notes}) for level, puzzle in pairs)


def render(
    levels: Levels,
    *,
    paper: Literal["a4", "letter"] = "a4",
    per_page: int | None = None,
    notation: str | None = None,
    **settings: Any,
) -> bytes:
    """A PDF of numbered puzzles, with an answer key. `levels` is a file, a text or a list of puzzles.

    It warns of what was assumed, and of puzzles that have no answer in the key.

    >>> render(["1 2/0 3"], paper="letter")[:4]
    b'%PDF'
    """
    puzzles = _read_all(levels, settings)
    response = obtain("render", puzzle=dumps(puzzles), paper=paper, per_page=per_page, notation=notation)
    warn_of([note for puzzle in puzzles for note in puzzle.notes or []] + response.get("notes", []))
    return b64decode(response["pdf"])
