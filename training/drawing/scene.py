"""A whole screenshot, with what it shows."""

import random
from collections.abc import Mapping
from dataclasses import dataclass

import cv2
import numpy as np
import skia

from . import colours, furniture, layouts, paint, tiles
from .blocks import draw_blocks
from .chance import chance, scale, sometimes, weighted
from .gems import draw_gems
from .layouts import EMPTY, Kind, Layout
from .tray import Tray


@dataclass
class Scene:
    file: bytes
    layout: Layout | None
    origin: tuple[float, float]
    """Of the board, in pixels."""
    pitch: float
    """The pixels of a cell's side."""


def any_layout() -> Layout:
    kind = weighted({Kind.NUMBERS: 1.7, Kind.PICTURE: 0.8, Kind.LANES: 3.3, Kind.FREE: 2.2, Kind.GEMS: 2})
    others = {Kind.LANES: layouts.lanes, Kind.FREE: layouts.free, Kind.GEMS: layouts.gems}
    return others[kind]() if kind in others else layouts.tiles(kind)


def page_around(tray: Tray) -> skia.Rect:
    side = max(tray.rows, tray.columns)
    form = weighted({"cut": 1.3, "close": 1.5, "phone": 3, "window": 2.5, "desktop": 1.2})
    if form == "cut":
        return random.choice([tray.box, tray.outside]).makeOutset(
            random.gauss(0, 0.03), random.gauss(0, 0.03)
        )
    across, down = {"close": (0.15, 0.15), "phone": (0.08, 0.7), "window": (0.6, 0.35), "desktop": (2, 0.9)}[
        form
    ]
    left, top, right, bottom = (side * most * random.random() for most in (across, down, across, down))
    box = tray.outside
    return skia.Rect(box.left() - left, box.top() - top, box.right() + right, box.bottom() + bottom)


def draw_board(canvas: skia.Canvas, tray: Tray, labels: Mapping[int, str] | None) -> None:
    layout = tray.layout
    tray.draw(canvas)
    if layout.kind == Kind.NUMBERS:
        plain = {number: str(number) for number in range(int(chance(0.92)), layout.cells.size)}
        tiles.draw_numbered(canvas, tray, labels or plain)
    else:
        {Kind.PICTURE: tiles.draw_picture, Kind.GEMS: draw_gems}.get(layout.kind, draw_blocks)(canvas, tray)
    if chance(0.08):
        furniture.draw_scribble(canvas, tray.box)


def saved(surface: skia.Surface) -> bytes:
    pixels = surface.toarray(colorType=skia.kBGRA_8888_ColorType)[..., :3]
    if blur := sometimes(0.15, 0.4, 1.1):
        pixels = cv2.GaussianBlur(pixels, (0, 0), blur)
    options = [cv2.IMWRITE_JPEG_QUALITY, random.randint(40, 90)]
    if chance(0.65):
        options = [
            cv2.IMWRITE_JPEG_QUALITY,
            96,
            cv2.IMWRITE_JPEG_SAMPLING_FACTOR,
            cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444,
        ]
    return bytes(cv2.imencode(".jpg", pixels, options)[1])


def start(page: skia.Rect, pitch: float, colour: colours.Colour) -> skia.Surface:
    surface = skia.Surface(round(page.width() * pitch), round(page.height() * pitch))
    canvas = surface.getCanvas()
    canvas.scale(pitch, pitch)
    canvas.translate(-page.left(), -page.top())
    furniture.draw_backdrop(canvas, page.makeOutset(1, 1), colour)
    return surface


def screenshot() -> Scene:
    colours.Theme.choose()
    colour = colours.backdrop()
    tray = Tray(any_layout(), colour)
    page, layout = page_around(tray), tray.layout
    pitch = min(scale(170, 340) / max(tray.rows, tray.columns), 560 / max(page.width(), page.height()))
    surface, origin = start(page, pitch, colour), (-page.left() * pitch, -page.top() * pitch)
    if chance(0.05):
        if chance(0.7):
            furniture.draw_panel(surface.getCanvas(), page, colour, page.height() * scale(0.04, 0.25))
        else:
            paint.artwork(surface.getCanvas(), page)
        return Scene(saved(surface), None, origin, pitch)
    taken = tray.outside
    if chance(0.45):
        taken = furniture.draw_toolbars(surface.getCanvas(), taken, colour, tray.colour)
    furniture.draw_around(surface.getCanvas(), page, taken.makeOutset(0.05, 0.05), colour)
    if layout.kind == Kind.GEMS and not tray.is_visible():
        # Nothing would show a column that is empty.
        layout.cells[-1] = np.where(layout.cells[-1] == EMPTY, 1, layout.cells[-1])
    draw_board(surface.getCanvas(), tray, None)
    return Scene(saved(surface), layout, origin, pitch)


def sheet_of_tiles(labels: Mapping[int, str], side: int) -> Scene:
    """The tiles 0, 1, 2 and so on in rows, with these labels."""
    colours.Theme.choose()
    colour = colours.backdrop()
    tray = Tray(Layout(Kind.NUMBERS, np.arange(side * side, dtype=np.int16).reshape(side, side)), colour)
    page, pitch = tray.box.makeOutset(0.25, 0.25), scale(30, 80)
    surface = start(page, pitch, colour)
    draw_board(surface.getCanvas(), tray, labels)
    return Scene(saved(surface), tray.layout, (pitch / 4, pitch / 4), pitch)
