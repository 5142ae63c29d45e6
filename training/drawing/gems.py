"""Gems, sweets, fruit and panels."""

import math
import random

import skia

from . import assets, colours, paint
from .blocks import draw_walls
from .chance import chance, scale, sometimes, weighted
from .colours import BLACK, WHITE, Colour
from .layouts import EMPTY, rectangle
from .skin import Skin
from .tray import Tray

SPRITE_PIXELS = 64


def corners() -> list[tuple[float, float]]:
    """Of a polygon, a star or a circle that fills most of a cell."""
    count, dent = random.choice([3, 4, 4, 4, 5, 6, 8, 24, 24]), 1.0
    if chance(0.15):
        count, dent = random.choice([8, 10, 10, 12]), random.uniform(0.45, 0.75)
    start, narrow = random.choice([0, math.pi / count]), random.choice([1, 1, 1, 0.75])
    rays = [(start + math.tau * index / count, dent if index % 2 else 1) for index in range(count)]
    points = [(math.sin(angle) * length, -math.cos(angle) * length) for angle, length in rays]
    reach = 2 * max(max(abs(x), abs(y)) for x, y in points)
    return [(x / reach * narrow, y / reach) for x, y in points]


class GemSet:
    """How one game draws its gems."""

    def __init__(self) -> None:
        self.form = weighted({"jewels": 5, "emoji": 3, "panels": 3, "badges": 1.5, "flat": 1.3})
        self.skin, self.size = Skin(0.45), random.uniform(0.62, 1)
        self.shape = corners() if chance(0.4) else None
        self.facets, self.glint = sometimes(0.5, 0.4, 0.7), chance(0.5)
        self.symbol = weighted({"none": 6, "icon": 2, "letter": 0.6})
        if self.form == "flat":
            self.symbol = "none"
        self.face = assets.icon_font() if self.symbol == "icon" else assets.font()

    def sprite(self, colour: Colour) -> skia.Image:
        surface = skia.Surface(SPRITE_PIXELS, SPRITE_PIXELS)
        canvas = surface.getCanvas()
        canvas.scale(SPRITE_PIXELS, SPRITE_PIXELS)
        canvas.translate(0.5, 0.5)
        if self.form == "flat":
            canvas.clear(paint.packed(colour))
        if self.form in ("panels", "badges"):
            self.skin.draw(canvas, self.skin.shape(self.skin.box(-0.5, -0.5)), colour)
        canvas.scale(self.size, self.size)
        if self.form == "jewels":
            self.draw_jewel(canvas, colour)
        if self.form in ("emoji", "badges"):
            box = paint.square(0, 0, 0.52 if self.form == "emoji" else 0.42)
            canvas.drawImageRect(assets.emoji(random.choice(assets.OBJECTS)), box, paint.SMOOTH)
        elif self.symbol != "none":
            symbol = chr(random.randrange(0xF000, 0xF0B0)) if self.symbol == "icon" else paint.word(1)
            paint.text(canvas, symbol, self.face, paint.square(0, 0, 0.22), colours.near(colour, 0.4, 1))
        return surface.makeImageSnapshot().withDefaultMipmaps()

    def draw_jewel(self, canvas: skia.Canvas, colour: Colour) -> None:
        points = self.shape or corners()
        self.skin.draw(canvas, paint.polygon(*points), colour)
        for start, end in zip(points, points[1:] + points[:1], strict=True) if self.facets else ():
            inner = [(x * self.facets, y * self.facets) for x, y in (end, start)]
            light = -(start[0] + end[0]) / 3 - (start[1] + end[1]) / 2 + random.gauss(0, 0.1)
            facet = paint.fill(WHITE if light > 0 else BLACK, min(abs(light), 0.7))
            canvas.drawPath(paint.polygon(start, end, *inner), facet)
        if self.glint:
            canvas.drawCircle(-0.12, -0.16, 0.09, paint.fill(WHITE, 0.8, 0.04))


def draw_gems(canvas: skia.Canvas, tray: Tray) -> None:
    gems, cells = GemSet(), tray.layout.cells
    # On a full board, a gem may have the colour of the floor.
    used = [tray.colour, tray.slot_colour] * bool(gems.form != "flat" or (cells == EMPTY).any())
    for _ in range(cells.max()):
        used.append(
            colours.unlike(used, weighted({colours.vivid: 8, colours.light: 1, colours.anything: 1}), 0.35)
        )
    sprites = [gems.sprite(colour) for colour in used[-cells.max() :]]
    stone = Skin(0.2)
    stone.separate()
    draw_walls(canvas, tray, stone, colours.unlike(used, colours.grey))
    for row, column in rectangle(tray.rows, tray.columns):
        if cells[row, column] > EMPTY:
            canvas.drawImageRect(
                sprites[cells[row, column] - 1], skia.Rect.MakeXYWH(column, row, 1, 1), paint.SMOOTH
            )
    if chance(0.25):
        row, column = random.randrange(tray.rows), random.randrange(tray.columns - 1)
        cursor = paint.stroke(random.choice([WHITE, BLACK, colours.vivid()]), scale(0.03, 0.12))
        for step in range(random.randint(1, 2)):
            canvas.drawRect(skia.Rect.MakeXYWH(column + step, row, 1, 1), cursor)
