"""A position to play moves on."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, cast

from . import _native
from ._engine import completed, engine, obtain
from ._input import PuzzleLike, as_arguments
from ._json import dumps, loads
from ._results import Answer, Kind, Puzzle

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Position:
    """A puzzle of any kind, with the moves that have been played on it. The rules are the engine's own.

    Two are equal, and hash alike, if they stand alike and have the same goal and rules. A move changes the
    hash, so keep a copy in a set or a dict.

    >>> position = Position("1 2 3/4 0 6/7 5 8")
    >>> position.play("U")
    >>> position.legal_moves(), position.distance()
    (['D', 'L', 'R'], 1)
    """

    __slots__ = ("_native",)

    def __init__(self, puzzle: PuzzleLike, **settings: Any) -> None:
        self._native = _native.Position(dumps(obtain("read", **as_arguments(puzzle, settings))["puzzle"]))

    @classmethod
    def _of(cls, native: _native.Position) -> "Position":
        position = object.__new__(cls)
        position._native = native
        return position

    @property
    def kind(self) -> Kind:
        return cast(Kind, self._native.kind())

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and the columns."""
        return self._native.shape()

    @property
    def cells(self) -> list[list[str]]:
        """The labels, row by row."""
        cells, columns = self._native.cells(), self.shape[1]
        return [cells[start : start + columns] for start in range(0, len(cells), columns)]

    @property
    def solved(self) -> bool:
        return self._native.is_solved()

    @property
    def moves(self) -> list[str]:
        """Those that have been played."""
        return self._native.moves()

    def legal_moves(self) -> list[str]:
        """In the standard notation."""
        return self._native.legal_moves()

    def legal_actions(self) -> dict[str, int]:
        """Each legal move's number in `slidewise.envs`."""
        return dict(zip(self._native.legal_moves(), self._native.legal_actions(), strict=True))

    def play(self, moves: str | int | Iterable[str | int]) -> None:
        """Plays a move, or several. If one is illegal, it raises ValueError and plays none."""
        is_many = isinstance(moves, Iterable) and not isinstance(moves, str)
        self._native.play(engine(), " ".join(map(str, cast(Iterable[Any], moves))) if is_many else str(moves))

    def after(self, moves: str | int | Iterable[str | int]) -> "Position":
        """A copy on which the moves have been played."""
        position = self.copy()
        position.play(moves)
        return position

    def undo(self) -> str:
        """Takes the last move back, and returns it. IndexError if there is none."""
        return self._native.undo()

    def copy(self) -> "Position":
        return self._of(self._native.copy())

    def solve(self, time_limit: float | None = None) -> Answer:
        """A shortest solution from here."""
        return Answer(self._native.solve(engine(), time_limit), "", {})

    def distance(self, time_limit: float | None = None) -> int | None:
        """The fewest moves to the goal, or None if there is no way. At a limit it raises an error."""
        return completed(self.solve(time_limit).to_dict()).get("length")

    def to_puzzle(self) -> Puzzle:
        """The puzzle that begins here. ValueError if no drawing shows it, as when a block hides a gate."""
        return Puzzle(loads(self._native.puzzle()))

    def to_numpy(self) -> "NDArray[np.int32]":
        """The board as read-only numbers, which later moves leave alone. A piece keeps its number.

        An empty cell is 0, a wall or a stone -1, and an empty gate -2. The blocks of the goal come first.
        """
        import numpy as np

        return np.frombuffer(self._native.numbers(), np.int32).reshape(self.shape)

    def to_rgb(self, width: int | None = None) -> "NDArray[np.uint8]":
        """The board's picture, in rows of pixels."""
        import numpy as np

        height, width, pixels = self._native.pixels(engine(), width)
        return np.frombuffer(bytearray(pixels), np.uint8).reshape(height, width, 3)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> "NDArray[Any]":
        numbers = self.to_numpy()
        return numbers.astype(numbers.dtype if dtype is None else dtype, copy=bool(copy))

    def __eq__(self, other: object) -> bool:
        return self._native == other._native if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._native)

    def __copy__(self) -> "Position":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "Position":
        return self.copy()

    def __getstate__(self) -> tuple[str, list[str]]:
        return self._native.start(), self.moves

    def __setstate__(self, state: tuple[str, list[str]]) -> None:
        self._native = _native.Position(state[0])
        self.play(state[1])

    def __str__(self) -> str:
        width = max(map(len, self._native.cells()))
        return "\n".join(" ".join(label.rjust(width) for label in row) for row in self.cells)

    def __repr__(self) -> str:
        return f"<Position {'/'.join(' '.join(row) for row in self.cells)!r}>"

    def _repr_svg_(self) -> str | None:
        return self.to_puzzle()._repr_svg_()
