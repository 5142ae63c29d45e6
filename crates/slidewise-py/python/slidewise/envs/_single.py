"""One game at a time."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from .._position import Position
from ._games import METADATA, Games, Outcome


class PuzzleEnv(gymnasium.Env[NDArray[np.int32], np.int64]):
    """Each step costs 1, and one that is illegal changes nothing. The manual has the keywords."""

    metadata = METADATA

    def __init__(self, render_mode: str | None = None, **keywords: Any) -> None:
        self._games = Games(1, render_mode, **keywords)
        self.render_mode = render_mode
        self.observation_space = self._games.observation_space
        self.action_space = self._games.action_space

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.int32], dict[str, Any]]:
        super().reset(seed=seed)
        outcome = self._games.reset(self.np_random, seed is not None, options)
        return outcome.boards[0], self._info(outcome)

    def step(self, action: int | np.int64) -> tuple[NDArray[np.int32], float, bool, bool, dict[str, Any]]:
        outcome = self._games.step(action, restarts=False)
        ends = bool(outcome.terminated[0]), bool(outcome.truncated[0])
        return outcome.boards[0], float(outcome.rewards[0]), *ends, self._info(outcome)

    def _info(self, outcome: Outcome) -> dict[str, Any]:
        self._mask: NDArray[np.int8] = outcome.masks[0]
        return {"action_mask": self._mask} | (
            {"distance": self.distance()} if self._games.with_distance else {}
        )

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, under the name that maskable agents ask for."""
        return self._mask.astype(np.bool_)

    def position(self) -> Position:
        """A copy of the game as it stands."""
        return self._games.position(0)

    def distance(self) -> int:
        """The fewest moves to the goal, or -1 if there is no way."""
        return self._games.distance(0)

    def render(self) -> Any:
        return self._games.render(0)
