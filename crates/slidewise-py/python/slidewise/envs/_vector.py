"""Many games, with one call into the engine for a step of all."""

from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from .._position import Position
from ._games import METADATA, Games, Outcome


class PuzzleVectorEnv(VectorEnv[NDArray[np.int32], NDArray[np.int64], NDArray[Any]]):
    """As many `PuzzleEnv`. A game that has ended begins anew in its next step, whatever its action."""

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        **keywords: Any,
    ) -> None:
        limit: dict[str, Any] = {"max_steps": max_episode_steps} if max_episode_steps else {}
        self._games = Games(num_envs, render_mode, **keywords | limit)
        self.num_envs, self.render_mode = num_envs, render_mode
        self.single_observation_space = self._games.observation_space
        self.single_action_space = self._games.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.int32], dict[str, Any]]:
        super().reset(seed=seed)
        outcome = self._games.reset(self.np_random, seed is not None, options)
        return outcome.boards, self._info(outcome)

    def step(
        self, actions: NDArray[np.int64]
    ) -> tuple[NDArray[np.int32], NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], dict[str, Any]]:
        outcome = self._games.step(actions, restarts=True)
        return outcome.boards, outcome.rewards, outcome.terminated, outcome.truncated, self._info(outcome)

    def _info(self, outcome: Outcome) -> dict[str, Any]:
        self._masks = outcome.masks
        info = {"action_mask": outcome.masks} | (
            {"distance": self.distance()} if self._games.with_distance else {}
        )
        # Gymnasium pairs each key with the flags of the games that have it.
        return info | {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal in each game."""
        return self._masks.astype(np.bool_)

    def position(self, index: int) -> Position:
        """A copy of one game as it stands."""
        return self._games.position(index)

    def distance(self) -> NDArray[Any]:
        """Each game's fewest moves to the goal, or -1 if there is no way."""
        return np.array([self._games.distance(index) for index in range(self.num_envs)])

    def render(self) -> tuple[Any, ...] | None:
        return tuple(map(self._games.render, range(self.num_envs))) if self.render_mode else None
