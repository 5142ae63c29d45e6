"""What the tasks return."""

import functools
import reprlib
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal

from ._engine import ask
from ._frames import frame
from ._input import as_arguments
from ._json import loads

if TYPE_CHECKING:
    import pandas

Kind = Literal["tiles", "blocks", "gems"]
Metric = Literal["step", "slide", "piece", "swap"]

# A longer solution is drawn as its first board alone.
MOST_STEPS_DRAWN = 100


def _draw(arguments: Mapping[str, Any], moves: list[str] | None = None) -> str | None:
    """An SVG picture, or None for a puzzle that cannot be drawn, which a notebook then shows as text."""
    steps = {"moves": moves, "figure": "sheet"} if moves and len(moves) <= MOST_STEPS_DRAWN else {}
    try:
        return ask("render", **arguments, **steps).get("svg")
    except ValueError:
        return None


class Puzzle(dict[str, Any]):
    """A puzzle object, as `batch` reads it. A notebook draws it."""

    notes: list[str] | None = None
    """What was assumed or skipped in the text that it was read from."""

    @classmethod
    def _noted(cls, keys: Mapping[str, Any], response: Mapping[str, Any]) -> "Puzzle":
        puzzle = cls(keys)
        puzzle.notes = response.get("notes")
        return puzzle

    def _repr_svg_(self) -> str | None:
        return _draw({"puzzle": self})


class Puzzles(list[Puzzle]):
    def to_frame(self) -> "pandas.DataFrame":
        """A row for each, with a column for each key and for each part of its `meta`."""
        return frame(self, {key for puzzle in self for key in puzzle}, None)


class Result:
    """The keys of the engine's JSON as attributes. One that does not apply is None."""

    __slots__ = ("_data", "_settings", "_source")

    id: Any
    meta: Any
    kind: Kind
    code: str | None
    reason: str | None
    notes: list[str] | None
    # Only from a function for many puzzles, which goes on past a bad one.
    error: str | None
    line: int | None
    column: int | None
    fault: str | None
    remedy: str | None

    def __init__(
        self, data: str | dict[str, Any], source: str | Mapping[str, Any], settings: Mapping[str, Any]
    ):
        # Text is parsed when it is first needed: parsing can cost more than solving.
        self._data = data
        self._source = source
        self._settings = settings

    def to_dict(self) -> dict[str, Any]:
        """The JSON object that the command line prints."""
        if isinstance(self._data, str):
            self._data = dict(loads(self._data))
        return self._data

    def _arguments(self) -> Mapping[str, Any]:
        """The puzzle, as a request has it. From `solve_many` it is text, and the settings are defaults."""
        if not isinstance(self._source, str):
            return self._source
        own = loads(self._source) if self._source.startswith('{"') else {}
        return as_arguments(
            self._source, {key: value for key, value in self._settings.items() if key not in own}
        )

    @classmethod
    @functools.cache
    def _keys(cls) -> frozenset[str]:
        return frozenset(key for kind in cls.__mro__ for key in getattr(kind, "__annotations__", ()))

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name not in self._keys():
                raise AttributeError(f"{type(self).__name__} has no attribute {name!r}")
            return self.to_dict().get(name)

    def __repr__(self) -> str:
        shown = {key: value for key, value in self.to_dict().items() if key != "stats"}
        fields = (
            f"{key}={repr(value) if isinstance(value, str) else reprlib.repr(value)}"
            for key, value in shown.items()
        )
        return f"{type(self).__name__}({', '.join(fields)})"


class Answer(Result):
    """A solution, or why there is none. A notebook draws its steps."""

    __slots__ = ()

    status: Literal["solved", "unsolvable", "gave-up", "invalid"]
    metric: Metric
    length: int | None
    optimal: bool | None
    lower_bound: int | None
    moves: list[str] | None
    notation: str | None
    stats: dict[str, float]
    solution_count: int | None
    solutions: list[list[str]] | None

    def _repr_svg_(self) -> str | None:
        if self.status != "solved" or not self._source:
            return None
        return _draw(self._arguments(), None if self.notation else self.moves)


class Check(Result):
    """Whether a puzzle has a solution, and why. It is true if one is proved to exist."""

    __slots__ = ()

    status: Literal["solvable", "unsolvable", "gave-up"]

    def __bool__(self) -> bool:
        return self.status == "solvable"


class Verification(Result):
    """The verdict on some moves. It is true if they solve the puzzle."""

    __slots__ = ()

    status: Literal["solved", "rejected", "gave-up"]
    metric: Metric
    length: int | None
    move: int | None
    steps: int | None
    slides: int | None

    def __bool__(self) -> bool:
        return self.status == "solved"


class Analysis(Result):
    """A puzzle's whole space of positions."""

    __slots__ = ()

    status: Literal["solvable", "unsolvable", "gave-up", "done"]
    metric: Metric
    states: int | None
    histogram: list[int] | None
    hardest: dict[str, Any] | None
    distance: int | None
    shortest_solutions: int | None
    dead_ends: int | None
    idle_pieces: list[str] | None
    hints: list[dict[str, Any]] | None
    states_seen: int | None
    from_start: list[int] | None


class Hints(Result):
    """Each legal move of a position, rated."""

    __slots__ = ()

    status: Literal["solvable", "unsolvable", "gave-up", "invalid"]
    metric: Metric
    notation: str | None
    distance: int | None
    hints: list[dict[str, Any]] | None


class Review(Result):
    """Each move of a game, rated."""

    __slots__ = ()

    status: Literal["solvable", "unsolvable", "gave-up", "invalid"]
    metric: Metric
    notation: str | None
    distance: int | None
    solved: bool | None
    excess: int | None
    splits: list[dict[str, Any]] | None
    moves: list[dict[str, Any]] | None


class Grade(Result):
    """The verdict on a free text. It is true if the text's answer is correct."""

    __slots__ = ()

    status: Literal["solved", "unsolvable", "rejected", "gave-up", "invalid"]
    metric: Metric
    correct: bool | None
    optimum: int | None
    length: int | None
    excess: int | None
    remaining: int | None
    answer: str | None

    def __bool__(self) -> bool:
        return self.correct is True


class Comparison(Result):
    """Several searches of one puzzle."""

    __slots__ = ()

    status: Literal["solved", "unsolvable", "gave-up"]
    metric: Metric
    runs: list[dict[str, Any]] | None

    def to_frame(self) -> "pandas.DataFrame":
        """A row for each run."""
        return frame(self.runs or [], (), None)
