"""The package's functions. Settings are the keys of a puzzle object, such as `goal` or `max_moves`."""

import json
import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal, overload

from . import _native
from ._engine import ask, engine, obtain, warn_of
from ._input import PuzzleLike, as_arguments, given, names, stages
from ._json import dumps
from ._order import as_order
from ._results import (
    Analysis,
    Answer,
    Check,
    Comparison,
    Grade,
    Hints,
    Kind,
    Puzzle,
    Puzzles,
    Review,
    Verification,
)

Moves = str | Iterable[Any] | Answer


def read(puzzle: PuzzleLike, **settings: Any) -> Puzzle:
    """The puzzle as it was understood, with nothing left to a default."""
    response = obtain("read", **as_arguments(puzzle, settings))
    return Puzzle._noted(response["puzzle"], response)


@overload
def convert(source: PuzzleLike, *, to: Literal["json"] = "json", **settings: Any) -> Puzzles: ...
@overload
def convert(source: PuzzleLike, *, to: Literal["text", "unblock"], **settings: Any) -> list[str]: ...
def convert(source: PuzzleLike, *, to: str = "json", **settings: Any) -> Puzzles | list[str]:
    """Every puzzle of a file in any format, with nothing left to a default; or each one's text.

    >>> [puzzle["id"] for puzzle in convert("id,board\\na,1 2/0 3\\nb,0 2/1 3")]
    ['a', 'b']
    """
    response = obtain("convert", **as_arguments(source, settings), to=to)
    if to != "json":
        return [str(text) for text in response["texts"]]
    return Puzzles(Puzzle._noted(puzzle, response) for puzzle in response["puzzles"])


def solve(
    puzzle: PuzzleLike,
    *,
    all: bool = False,
    max_solutions: int | None = None,
    notation: str | None = None,
    spill: str | os.PathLike[str] | None = None,
    **settings: Any,
) -> Answer:
    """Solves a puzzle: optimally if that is proved in ten seconds, or else as `method` and `time_limit` say.

    With `all`, it counts the shortest solutions and lists `max_solutions` of them, or 1,000.
    `spill` is a folder for the layers of a block search. With it, the method is "optimal" unless given.

    >>> solve([[1, 2], [0, 3]]).moves
    ['L']
    """
    on = None if spill is None else engine().with_spill(os.fspath(spill))
    if on and not (isinstance(puzzle, Mapping) and puzzle.get("method")):
        settings = {"method": "optimal", **given(settings)}
    source = as_arguments(puzzle, settings)
    return Answer(
        ask("solve", on, **source, all=all, max_solutions=max_solutions, notation=notation), source, {}
    )


def check(puzzle: PuzzleLike, **settings: Any) -> Check:
    """Decides whether a puzzle has a solution.

    >>> check("2 1/3 0").code
    'parity'
    """
    source = as_arguments(puzzle, settings)
    return Check(ask("check", **source), source, {})


def verify(
    puzzle: PuzzleLike,
    moves: Moves,
    *,
    notation: str | None = None,
    **settings: Any,
) -> Verification:
    """Replays moves strictly. Text that is no move at all is a ValueError; an illegal move is a verdict.

    `moves` may also be the boards of a solution, or an answer, which is read in its own notation.

    >>> verify("1 2/0 3", ["L", "L"]).move
    2
    """
    source = as_arguments(puzzle, settings)
    return Verification(ask("verify", **source, moves=_written(moves), notation=notation), source, {})


def _written(moves: Moves) -> Any:
    if isinstance(moves, Answer):
        return moves.to_dict()
    return moves if isinstance(moves, str | Mapping) else list(moves)


def grade(puzzle: PuzzleLike, response: str, *, notation: str | None = None, **settings: Any) -> Grade:
    """Finds the final answer in any text, replays it strictly, and measures it against the optimum.

    >>> grade("1 2/0 3", "I think that <answer>D U L</answer>").excess
    2
    """
    source = as_arguments(puzzle, settings)
    return Grade(ask("grade", **source, response=response, notation=notation), source, {})


def hints(puzzle: PuzzleLike, moves: Moves = (), *, notation: str | None = None, **settings: Any) -> Hints:
    """Rates each legal move of the position that the moves lead to, the best first.

    >>> hints("1 2/0 3").hints[0]
    {'move': 'L', 'effect': 'gains', 'distance': 0}
    """
    source = as_arguments(puzzle, settings)
    return Hints(ask("hints", **source, moves=_written(moves), notation=notation), source, {})


def review(
    puzzle: PuzzleLike,
    moves: Moves,
    *,
    splits: bool | str | Iterable[str] = False,
    notation: str | None = None,
    **settings: Any,
) -> Review:
    """Rates each move of a game. `splits` names stages of a solve of tiles to measure; True is row by row.

    >>> [move["effect"] for move in review("1 2/0 3", "D U L").moves]
    ['wastes', 'gains', 'gains']
    """
    source = as_arguments(puzzle, settings)
    response = ask("review", **source, moves=_written(moves), splits=stages(splits), notation=notation)
    return Review(response, source, {})


def compare(
    puzzle: PuzzleLike,
    *,
    algorithms: str | Iterable[str] = (),
    heuristics: str | Iterable[str] = (),
    **settings: Any,
) -> Comparison:
    """Runs the textbook's searches, or those named, and counts their nodes.

    >>> compare("1 2/0 3", algorithms="bfs").runs[0]["expanded"]
    2
    """
    source = as_arguments(puzzle, settings)
    return Comparison(
        ask("compare", **source, algorithms=names(algorithms), heuristics=names(heuristics)), source, {}
    )


def analyze(puzzle: PuzzleLike, **settings: Any) -> Analysis:
    """Explores every position that can be reached.

    >>> analyze("1 2/0 3").histogram
    [1, 2, 2, 2, 2, 2, 1]
    """
    source = as_arguments(puzzle, settings)
    return Analysis(ask("analyze", **source), source, {})


def generate(kind: Kind, *, count: int = 1, seed: int = 0, **order: Any) -> Puzzles:
    """Makes puzzles, the same ones for a given seed. The keywords are the flags of `slidewise generate`.

    `length`, `pieces` and `walls` take a number, a `range` or a pair with both ends included. `like` is a
    puzzle, and `exclude` a file or a list of puzzles. If time runs out, it warns and returns those it has.

    >>> generate("tiles", size="3x3", length=20)[0]["meta"]
    {'length': 20}
    """
    order = as_order({**order, "kind": kind, "count": count, "seed": seed})
    puzzles, ending = engine().generate(dumps(order), _native.Switch())
    reply = json.loads(ending)
    # Whether the hardest is proved stands in its `meta`.
    notes = [note for note in reply.get("notes", []) if "proved hardest" not in note]
    warn_of(notes + ([reply["reason"]] if "reason" in reply else []))
    return Puzzles(Puzzle(json.loads(puzzle)) for puzzle in puzzles)
