"""Colours as games choose them."""

import colorsys
import math
import random
from collections.abc import Callable, Sequence

from .chance import chance, weighted

Colour = tuple[float, float, float]
BLACK: Colour = (0, 0, 0)
WHITE: Colour = (1, 1, 1)


def hsv(hue: float, saturation: float, value: float) -> Colour:
    return colorsys.hsv_to_rgb(hue % 1, saturation, value)


def vivid() -> Colour:
    if chance(0.15):
        return hsv(random.randrange(12) / 12, 1, random.choice([0.5, 1, 1]))
    return hsv(random.random(), random.uniform(0.3, 1), random.uniform(0.5, 1))


def wood() -> Colour:
    return hsv(random.uniform(0.055, 0.12), random.uniform(0.25, 1), random.uniform(0.3, 1))


def red() -> Colour:
    return hsv(random.uniform(-0.035, 0.025), random.uniform(0.6, 1), random.uniform(0.6, 1))


def grey() -> Colour:
    return hsv(random.random(), random.uniform(0, 0.12), random.uniform(0.25, 0.85))


def light() -> Colour:
    return WHITE if chance(0.35) else hsv(random.random(), random.random() ** 2 / 4, random.uniform(0.82, 1))


def dark() -> Colour:
    return BLACK if chance(0.25) else hsv(random.random(), random.random() ** 2, random.uniform(0.08, 0.35))


class Theme:
    """Many games keep most of their colours to one hue."""

    hue: float | None = None

    @classmethod
    def choose(cls) -> None:
        cls.hue = weighted({None: 7, random.uniform(0.06, 0.11): 2, random.random(): 1})

    @classmethod
    def colour(cls) -> Colour | None:
        if cls.hue is None or chance(0.2):
            return None
        return hsv(random.gauss(cls.hue, 0.012), random.uniform(0.25, 1), random.uniform(0.2, 1))


def backdrop() -> Colour:
    return Theme.colour() or weighted({light: 4, dark: 3, grey: 1.5, wood: 1.2, vivid: 1})()


def anything() -> Colour:
    return Theme.colour() or weighted({light: 2, dark: 1.2, grey: 1, wood: 1.5, vivid: 4})()


def mix(one: Colour, other: Colour, share: float) -> Colour:
    r, g, b = (a + (b - a) * share for a, b in zip(one, other, strict=True))
    return r, g, b


def shade(colour: Colour, amount: float) -> Colour:
    """Lighter, or for a negative amount darker."""
    return mix(colour, WHITE if amount > 0 else BLACK, abs(amount))


def brightness(colour: Colour) -> float:
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def near(colour: Colour, low: float, high: float) -> Colour:
    return shade(colour, random.uniform(low, high) * (1 if brightness(colour) < 0.5 else -1))


def is_reddish(colour: Colour) -> bool:
    hue, saturation, value = colorsys.rgb_to_hsv(*colour)
    return (hue < 0.045 or hue > 0.94) and saturation > 0.5 and value > 0.5


def unlike(others: Sequence[Colour], source: Callable[[], Colour] = anything, by: float = 0.25) -> Colour:
    """The first try that is this far from the others, or else the farthest."""
    tries = []
    for _ in range(30):
        colour = source()
        tries.append((min((math.dist(colour, other) for other in others), default=by), colour))
        if tries[-1][0] >= by:
            break
    return max(tries)[1]


def ink_on(colour: Colour, wish: Colour | None = None) -> Colour:
    if wish and abs(brightness(wish) - brightness(colour)) > 0.22:
        return wish
    return dark() if brightness(colour) > random.uniform(0.45, 0.7) else light()
