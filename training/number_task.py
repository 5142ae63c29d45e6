"""What the number network is shown, and what it must answer."""

import random

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

import camera
from camera import shift, zoom
from drawing.chance import chance, scale
from drawing.scene import Scene
from examples import SIDE

PIXELS = 48
NOTHING, ANOTHER_SIGN = 10, 11
Sheet = tuple[Scene, dict[int, str]]


def digits(label: str) -> tuple[int, int, int]:
    if not label.isdigit():
        return ANOTHER_SIGN if label else NOTHING, 0, 0
    return int(label) % 10, int(label) // 10 % 10, int(label) // 100


def batch(sheets: list[Sheet], _progress: float) -> tuple[Tensor, ...]:
    views, right = [], []
    for scene, labels in random.sample(sheets, 32):
        pixels = camera.decode(scene.file)
        if chance(0.3):
            # As a small board is enlarged.
            kept = scale(0.5, 1)
            small = cv2.resize(pixels, None, fx=kept, fy=kept, interpolation=cv2.INTER_AREA)
            pixels = np.asarray(cv2.resize(small, pixels.shape[1::-1]))
        for tile in random.sample(range(SIDE * SIDE), 4):
            centre = np.array(scene.origin) + (np.array(divmod(tile, SIDE)[::-1]) + 0.5) * scene.pitch
            size = scale(0.88, 1.1) / scene.pitch
            unit = camera.tilt(0.04, 0.02) @ zoom(size * scale(0.9, 1.1), size) @ shift(*-centre)
            to_view = zoom(PIXELS, PIXELS) @ shift(*np.random.normal(0.5, 0.03, 2)) @ unit
            view = cv2.warpPerspective(pixels, to_view, (PIXELS, PIXELS), borderMode=cv2.BORDER_REPLICATE)
            views.append(view[..., random.sample(range(3), 3)])
            right.append(digits(labels.get(tile, "")))
    tiles = torch.from_numpy(np.stack(views)).permute(0, 3, 1, 2) / 127.5
    tiles = tiles - tiles.mean((2, 3), keepdim=True)
    tiles = tiles / (tiles.square().mean((1, 2, 3), keepdim=True).sqrt() + 0.05)
    return tiles * torch.randn(len(tiles), 1, 1, 1).sign(), torch.tensor(right)


def losses(outputs: Tensor, right: Tensor) -> dict[str, Tensor]:
    places = zip(["units", "tens", "hundreds"], outputs.split([12, 10, 10], 1), right.T, strict=True)
    return {name: cross_entropy(logits, digit) for name, logits, digit in places}
