"""Views of a scene, as the reader would take them of a screenshot or a photograph."""

import math
import random

import cv2
import numpy as np
from numpy.typing import NDArray

from drawing.chance import chance, scale

Matrix = NDArray[np.float64]
Pixels = NDArray[np.uint8]


def shift(x: float, y: float) -> Matrix:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]], np.float64)


def zoom(x: float, y: float) -> Matrix:
    return np.diag([x, y, 1.0])


def tilt(angle: float, keystone: float) -> Matrix:
    """A random turn and perspective about the origin, with these standard deviations."""
    turn, shear = random.gauss(0, angle), random.gauss(0, angle / 3)
    cos, sin = math.cos(turn), math.sin(turn)
    return np.array([[cos, shear - sin, 0], [sin, cos, 0], [*np.random.normal(0, keystone, 2), 1]])


def decode(file: bytes) -> Pixels:
    return np.asarray(cv2.imdecode(np.frombuffer(file, np.uint8), cv2.IMREAD_COLOR_RGB), np.uint8)


def warp(pixels: Pixels, to_view: Matrix, side: int) -> Pixels:
    """With a fourth channel that is 255 within the picture. All is 0 outside it."""
    if math.sqrt(abs(np.linalg.det(to_view))) < 0.4:
        pixels, to_view = np.asarray(cv2.pyrDown(pixels)), to_view @ shift(-0.5, -0.5) @ zoom(2, 2)
    # Twice as large and then halved, so that thin lines fade rather than break.
    twice = shift(-0.5, -0.5) @ zoom(2, 2) @ to_view @ shift(0.5, 0.5)
    large = cv2.warpPerspective(cv2.cvtColor(pixels, cv2.COLOR_RGB2RGBA), twice, (2 * side, 2 * side))
    return np.asarray(cv2.resize(large, (side, side), interpolation=cv2.INTER_AREA), np.uint8)


def recolouring(keep_red: bool) -> Matrix:
    """An affine map of colours that are centred on 0."""
    order = [0, *random.sample([1, 2], 2)] if keep_red else random.sample(range(3), 3)
    matrix = np.eye(3)[order if chance(0.4) else [0, 1, 2]]
    if chance(0.3):
        dull = random.uniform(0, 0.45 if keep_red else 0.9)
        matrix = (1 - dull) * matrix + dull / 3
    contrast = scale(0.45, 1) if chance(0.35) else 1
    return np.column_stack([matrix * contrast, np.full(3, random.uniform(-1, 1) * (1 - contrast))])


def lighting(side: int) -> NDArray[np.float32]:
    """Uneven light and a sensor's noise, to add to a view."""
    patches = np.random.normal(0, 0.12, (3, 3)).astype(np.float32)
    noise = np.random.normal(0, scale(0.01, 0.06), (side, side)).astype(np.float32)
    return np.asarray(cv2.resize(patches, (side, side)) + noise, np.float32)[..., None]
