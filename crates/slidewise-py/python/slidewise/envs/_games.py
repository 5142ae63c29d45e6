"""What the single and the vector environment share: some games, stepped by the engine."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .. import _native
from .._engine import engine
from .._frames import rows_of
from .._input import PuzzleLike
from .._json import dumps
from .._order import as_order
from .._position import Position
from .._results import Kind

METADATA: dict[str, Any] = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}
DEFAULT_ORDERS: dict[str, dict[str, Any]] = {
    "tiles": {"size": "3x3"},
    "blocks": {"length": "3..8"},
    "gems": {"size": "6x6"},
}
MOST_COLOURS = 35
CELL_PIXELS = 48


class Outcome(NamedTuple):
    """Of a step or a reset, with a row for each game."""

    boards: NDArray[np.int32]
    masks: NDArray[np.int8]
    rewards: NDArray[np.float64]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]


class Games:
    def __init__(
        self,
        count: int,
        render_mode: str | None,
        /,
        kind: Kind,
        max_steps: int = 200,
        puzzles: Iterable[PuzzleLike] | None = None,
        with_distance: bool = False,
        **order: Any,
    ) -> None:
        if render_mode not in (None, *METADATA["render_modes"]):
            raise ValueError(f"the render modes are {METADATA['render_modes']}, not {render_mode!r}")
        if min(count, max_steps) < 1:
            raise ValueError("num_envs and max_steps must be above 0")
        if steered := order.keys() & {"count", "seed", "all", "hardest", "spread"}:
            raise TypeError(f"an environment takes no {min(steered)}; reset(seed=) decides its starts")
        self.count, self.render_mode, self.with_distance = count, render_mode, with_distance
        self._max_steps = max_steps
        self._puzzles = [] if puzzles is None else _positions(puzzles, kind, order)
        self._order = {**DEFAULT_ORDERS.get(kind, {}), **order, "kind": kind}
        # One start shows the spaces, and that the order can be filled.
        self._episodes = self._begin(self._order, seed=0, count=1)
        self._has_begun = False
        first = self._episodes.position(0)
        self._shape = first.shape()
        highest = MOST_COLOURS if kind == "gems" else self._shape[0] * self._shape[1] - (kind == "tiles")
        self.observation_space = spaces.Box(0 if kind == "tiles" else -2, highest, self._shape, np.int32)
        self.action_space: spaces.Discrete[np.int64] = spaces.Discrete(first.action_count())

    def _begin(self, order: dict[str, Any], seed: int, count: int) -> _native.Episodes:
        source = dumps(as_order(order)), [position._native for position in self._puzzles]
        return _native.Episodes(engine(), source, seed, count, self._max_steps)

    def __deepcopy__(self, memo: dict[int, Any]) -> "Games":
        twin = object.__new__(Games)
        twin.__dict__ = {**self.__dict__, "_episodes": self._episodes.copy()}
        return twin

    def reset(self, rng: np.random.Generator, is_seeded: bool, options: dict[str, Any] | None) -> Outcome:
        changes = dict(options or {})
        restarts = np.asarray(changes.pop("reset_mask", np.ones(self.count)), np.bool_)
        if changes.keys() - {"length"} or (changes and self._puzzles):
            raise ValueError(f"reset can only change the length of generated puzzles, not {sorted(changes)}")
        if restarts.shape != (self.count,) or not (restarts.all() or self._has_begun):
            raise ValueError("reset_mask has a flag for each game, and needs a whole reset before it")
        if (is_seeded or changes) and not restarts.all():
            raise ValueError("a seed or a length is for all the games, so it goes with no reset_mask")
        if is_seeded or changes or not self._has_begun:
            order = {**self._order, **changes}
            self._episodes = self._begin(order, int(rng.integers(2**63)), self.count)
            self._order, self._has_begun, restarts = order, True, ~restarts
        return self._outcome(self._episodes.reset(engine(), restarts.tobytes()))

    def step(self, actions: Any, restarts: bool) -> Outcome:
        actions = np.asarray(actions)
        if not self._has_begun:
            raise RuntimeError("call reset before step")
        if actions.size != self.count or actions.dtype.kind not in "iu":
            raise ValueError(f"a step takes one whole number for each game, not {actions!r}")
        return self._outcome(self._episodes.step(engine(), actions.astype(np.int64).tobytes(), restarts))

    def _outcome(self, arrays: list[bytearray]) -> Outcome:
        boards, masks, rewards, terminated, truncated = arrays
        return Outcome(
            np.frombuffer(boards, np.int32).reshape(self.count, *self._shape),
            np.frombuffer(masks, np.int8).reshape(self.count, -1),
            np.frombuffer(rewards, np.float64),
            np.frombuffer(terminated, np.bool_),
            np.frombuffer(truncated, np.bool_),
        )

    def position(self, index: int) -> Position:
        return Position._of(self._episodes.position(range(self.count)[index]))

    def distance(self, index: int) -> int:
        distance = self.position(index).distance()
        return -1 if distance is None else distance

    def render(self, index: int) -> Any:
        if self.render_mode == "rgb_array":
            return self.position(index).to_rgb(CELL_PIXELS * (self._shape[1] + 1))
        return f"{self.position(index)}\n" if self.render_mode else None


def _positions(puzzles: Iterable[PuzzleLike], kind: Kind, settings: dict[str, Any]) -> list[Position]:
    if isinstance(puzzles, str | bytes | dict):
        raise TypeError("puzzles is many: put this one in a list")
    positions = [Position(puzzle, **settings) for puzzle in rows_of(puzzles, ())]
    shapes = {(position.kind, position.shape, position._native.action_count()) for position in positions}
    if len(shapes) != 1 or positions[0].kind != kind:
        raise ValueError(f"the puzzles must be {kind} of one size and metric, and at least one")
    return positions
