"""Gymnasium environments. Importing this registers Slidewise/Tiles-v0, Blocks-v0 and Gems-v0."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    error.msg += ": slidewise.envs needs it, so run pip install gymnasium"
    raise

from ._single import PuzzleEnv
from ._vector import PuzzleVectorEnv

__all__ = ["PuzzleEnv", "PuzzleVectorEnv"]

for _kind in ("tiles", "blocks", "gems"):
    gymnasium.register(
        f"Slidewise/{_kind.title()}-v0",
        entry_point=f"{__name__}:PuzzleEnv",
        vector_entry_point=f"{__name__}:PuzzleVectorEnv",
        kwargs={"kind": _kind},
    )
