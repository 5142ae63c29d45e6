"""Random choices. All draw on the `random` module, which is seeded once for each file of examples."""

import random
from collections.abc import Mapping
from typing import TypeVar

T = TypeVar("T")


def chance(probability: float) -> bool:
    return random.random() < probability


def weighted(weights: Mapping[T, float]) -> T:
    return random.choices(list(weights), list(weights.values()))[0]


def scale(low: float, high: float) -> float:
    """Uniform in the logarithm."""
    return float(low * (high / low) ** random.random())


def sometimes(probability: float, low: float, high: float) -> float:
    """A `scale`, or else 0."""
    return scale(low, high) if chance(probability) else 0.0
