"""What the board network is shown, and what it must answer at each place."""

import math
import random

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, log_softmax

import camera
from camera import Matrix, shift, zoom
from drawing.chance import chance, scale, weighted
from drawing.layouts import EMPTY, TARGET, WALL, Kind, Layout
from drawing.scene import Scene

BATCH = 24
STRIDE = 4
# The network's outputs. The library's `Prediction` names the same ones.
BOARD, KINDS, PHASES, CONTENTS, IS_TARGET = (
    slice(0, 1),
    slice(1, 6),
    slice(6, 10),
    slice(10, 13),
    slice(13, 14),
)
JOINED_ACROSS, JOINED_DOWN, EXIT, PITCH = (slice(index, index + 1) for index in range(14, 18))
Floats = NDArray[np.float32]


def placement(scene: Scene, width: int, height: int, side: int) -> Matrix:
    """From the scene's pixels to the view's: the whole page, or the board and a little more."""
    rows, columns = scene.layout.cells.shape if scene.layout else (4, 4)
    board_width, board_height = columns * scene.pitch, rows * scene.pitch
    centre = np.array(scene.origin) + np.array([board_width, board_height]) / 2
    stretch = scale(0.8, 1.25) if chance(0.2) else 1
    if scene.layout and scene.layout.kind == Kind.NUMBERS and chance(0.1):
        stretch = scale(0.6, 2)
    # A view is often badly framed, and the network must not trust it to show where the board ends.
    is_framed = chance(0.55)
    filled = random.uniform(0.68, 0.9) if is_framed else scale(0.45, 1.25)
    span = max(board_width * stretch, board_height) / filled
    if chance(0.25) or not scene.layout:
        share = min(1, random.uniform(0.4, 1.5))
        span += share * (min(max(width * stretch, height), 4 * span) * random.uniform(1, 1.15) - span)
        centre += share * (np.array([width, height]) / 2 - centre)
    centre += np.random.normal(0, (0.02 if is_framed else 0.09) * span, 2)
    tilt = weighted({(0, 0): 7, (0.015, 0.02): 1.5, (0.09, 0.15): 1.5})
    unit = camera.tilt(*tilt) @ zoom(stretch / span, 1 / span) @ shift(*-centre)
    return zoom(side, side) @ shift(0.5, 0.5) @ unit


def answers(layout: Layout | None, to_cells: Matrix, side: int) -> tuple[Floats, Floats]:
    """The right outputs, and how much each counts."""
    right, weight = np.zeros((2, PITCH.stop, side // STRIDE, side // STRIDE), np.float32)
    weight[BOARD] = 1
    if not layout:
        return right, weight
    y, x = (np.mgrid[: side // STRIDE, : side // STRIDE].astype(np.float32) + 0.5) * STRIDE
    u, v, w = (a * x + b * y + c for a, b, c in to_cells.astype(np.float32))
    u, v = u / w, v / w
    (rows, columns), kind = layout.cells.shape, layout.kind
    pitch = 1 / math.hypot(*np.diff([u[len(u) // 2, :2], v[len(u) // 2, :2]]).ravel()) * STRIDE
    depth = np.minimum(np.minimum(u, columns - u), np.minimum(v, rows - v))
    inside, is_legible = depth > 0, np.clip((pitch - 6) / 4, 0, 1)
    cells = np.pad(layout.cells, 1)

    def cell(down: Floats, across: Floats) -> NDArray[np.int16]:
        row, column = np.clip(down + 1, 0, rows + 1), np.clip(across + 1, 0, columns + 1)
        return np.asarray(cells[row.astype(int), column.astype(int)])

    right[BOARD] = np.clip(0.5 + depth * pitch / STRIDE, 0, 1)
    if kind == Kind.GEMS:
        # Empty rows above the gems may not show, and do not matter.
        weight[BOARD] = ~(inside & (v < np.argmax(layout.cells.any(1)) - 0.3))
    weight[BOARD] *= 1 + 2 * (abs(depth) < 1)
    right[KINDS.start + kind], weight[KINDS] = 1, 0.4 * inside
    right[PHASES] = [wave(math.tau * place) for place in (u, v) for wave in (np.cos, np.sin)]
    weight[PHASES] = 1.5 * is_legible * (depth > -0.25)
    right[PITCH], weight[PITCH] = math.log(pitch / 16), inside
    here, mid_u, mid_v = cell(v, u), abs(np.sin(math.pi * u)), abs(np.sin(math.pi * v))
    centred = is_legible * inside * mid_u * mid_v
    right[CONTENTS] = [here == EMPTY, here > EMPTY, here == WALL]
    weight[CONTENTS] = centred * (2 if kind == Kind.NUMBERS else 6)
    if kind in (Kind.LANES, Kind.FREE):
        right[IS_TARGET], weight[IS_TARGET] = here == TARGET, centred * 4
        right[JOINED_ACROSS] = (cell(v, u - 0.5) == cell(v, u + 0.5)) & (here > EMPTY)
        right[JOINED_DOWN] = (cell(v - 0.5, u) == cell(v + 0.5, u)) & (here > EMPTY)
        weight[JOINED_ACROSS] = 6 * is_legible * inside * (1 - mid_u**2) * mid_v
        weight[JOINED_DOWN] = 6 * is_legible * inside * (1 - mid_v**2) * mid_u
    if kind == Kind.LANES:
        weight[EXIT] = 4 * is_legible * ((depth < 0) & (depth > -0.4))
        if layout.exit:
            right[EXIT] = (np.floor(v) == layout.exit[0]) & (np.floor(u) == layout.exit[1])
    return right, weight


def example(scene: Scene, side: int) -> tuple[Floats, Floats, Floats]:
    pixels, layout = camera.decode(scene.file), scene.layout
    height, width = pixels.shape[:2]
    if layout and chance(0.5):
        columns = layout.cells.shape[1]
        exit = layout.exit and (layout.exit[0], columns - 1 - layout.exit[1])
        pixels, layout = np.asarray(cv2.flip(pixels, 1)), Layout(layout.kind, layout.cells[:, ::-1], exit)
        origin = width - scene.origin[0] - columns * scene.pitch, scene.origin[1]
        scene = Scene(scene.file, layout, origin, scene.pitch)
    to_view = placement(scene, width, height, side)
    # Colours from -1 to 1, and 0 outside the picture.
    centring = np.array([[2, 0, 0, -1], [0, 2, 0, -1], [0, 0, 2, -1], [0, 0, 0, 1]]) / 255
    tint = np.vstack([camera.recolouring(bool(layout and layout.kind == Kind.LANES)), [0, 0, 0, 1]])
    view = np.asarray(cv2.transform(camera.warp(pixels, to_view, side).astype(np.float32), tint @ centring))
    if chance(0.15):
        view[..., :3] += camera.lighting(side) * view[..., 3:]
    to_cells = (
        zoom(1 / scene.pitch, 1 / scene.pitch) @ shift(*-np.array(scene.origin)) @ np.linalg.inv(to_view)
    )
    return view, *answers(layout, np.asarray(to_cells, np.float64), side)


def batch(scenes: list[Scene], progress: float) -> tuple[Tensor, ...]:
    side = weighted({128: 6 * (1 - progress), 160: 3, 192: 1 + 3 * progress, 224: 1.5 * progress})
    examples = [example(scene, side) for scene in random.sample(scenes, BATCH)]
    views, right, weight = (torch.from_numpy(np.stack(part)) for part in zip(*examples, strict=True))
    return views.permute(0, 3, 1, 2), right, weight


def losses(outputs: Tensor, right: Tensor, weight: Tensor) -> dict[str, Tensor]:
    outputs = outputs.contiguous()

    def yes_or_no(part: slice) -> Tensor:
        return binary_cross_entropy_with_logits(outputs[:, part], right[:, part], weight[:, part])

    def one_of(part: slice) -> Tensor:
        return -(log_softmax(outputs[:, part], 1) * right[:, part] * weight[:, part]).sum(1).mean()

    def squared(part: slice) -> Tensor:
        return ((outputs[:, part] - right[:, part]).square() * weight[:, part]).mean()

    return {
        "board": yes_or_no(BOARD),
        "kind": one_of(KINDS),
        "phase": 2 * squared(PHASES),
        "pitch": squared(PITCH),
        "content": one_of(CONTENTS),
        "target": yes_or_no(IS_TARGET),
        "joined": yes_or_no(JOINED_ACROSS) + yes_or_no(JOINED_DOWN),
        "exit": yes_or_no(EXIT),
    }
