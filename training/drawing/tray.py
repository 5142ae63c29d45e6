"""The floor and the frame of a board, and its exit."""

import random

import skia

from . import assets, colours, paint
from .chance import chance, scale, sometimes, weighted
from .colours import Colour
from .layouts import Kind, Layout, rectangle
from .skin import Skin


class Tray:
    def __init__(self, layout: Layout, page_colour: Colour) -> None:
        self.layout, self.page_colour = layout, page_colour
        self.rows, self.columns = layout.cells.shape
        self.box = skia.Rect(0, 0, self.columns, self.rows)
        self.frame, self.padding = sometimes(0.55, 0.015, 0.7), sometimes(0.45, 0.02, 0.2)
        self.is_walled = layout.kind in (Kind.LANES, Kind.FREE) and chance(0.04)
        if self.is_walled:
            self.frame, self.padding = 1, 0
        self.pattern = weighted({"none": 5, "lines": 3, "slots": 2, "checks": 0.7, "dots": 0.3})
        if layout.kind == Kind.GEMS and chance(0.2):
            self.pattern = "checks"
        if layout.kind in (Kind.NUMBERS, Kind.PICTURE, Kind.FREE) and chance(0.5):
            self.pattern = "none"
        # With neither frame nor pattern, only the pieces would tell where a sparse board ends.
        bare = chance(0.3) and (layout.kind != Kind.LANES or self.frame > 0 or self.pattern != "none")
        self.colour = page_colour if bare else colours.unlike([page_colour], colours.backdrop, 0.1)
        self.has_floor = not bare
        self.slot_colour = self.colour
        if self.pattern in ("slots", "checks"):
            self.slot_colour = colours.near(self.colour, 0.05, 0.3)
        if self.pattern == "slots" and chance(0.4):
            self.slot_colour = colours.unlike([self.colour], colours.backdrop)
        faint = colours.near(self.colour, 0.08, 0.5 if chance(0.6) else 1)
        self.line = paint.stroke(faint, scale(0.012, 0.06))
        self.floor = self.box.makeOutset(self.padding, self.padding)
        self.outside = self.floor.makeOutset(self.frame, self.frame)

    def is_visible(self) -> bool:
        return self.has_floor or self.frame > 0 or self.pattern != "none"

    def draw(self, canvas: skia.Canvas) -> None:
        skin = Skin()
        if self.is_walled:
            brick = colours.unlike([self.colour], colours.backdrop)
            for row, column in rectangle(self.rows + 2, self.columns + 2):
                skin.draw(canvas, skin.shape(skin.box(column - 1, row - 1)), brick)
        elif self.frame:
            skin.draw(
                canvas, skin.shape(self.outside), colours.unlike([self.colour, self.page_colour], by=0.1)
            )
        if self.has_floor or self.frame:
            paint.surface(canvas, self.floor, self.colour, 0.65, min(skin.radius, 2 * self.padding + 0.05))
        slots = Skin(0.6)
        slots.gap = max(slots.gap, 0.02)
        for row, column in rectangle(self.rows, self.columns):
            if self.pattern == "slots":
                slots.draw(canvas, slots.shape(slots.box(column, row)), self.slot_colour)
            elif self.pattern == "checks" and (row + column) % 2:
                canvas.drawRect(skia.Rect.MakeXYWH(column, row, 1, 1), paint.fill(self.slot_colour))
            elif self.pattern == "dots":
                canvas.drawCircle(column + 0.5, row + 0.5, 0.04, self.line)
        if self.pattern == "lines":
            self.draw_lines(canvas)
        if chance(0.08):
            self.draw_coordinates(canvas)
        if self.layout.exit and not (chance(0.6) and self.draw_exit(canvas, *self.layout.exit)):
            self.layout.exit = None

    def draw_lines(self, canvas: skia.Canvas) -> None:
        for row in range(self.rows + 1):
            canvas.drawLine(0, row, self.columns, row, self.line)
        for column in range(self.columns + 1):
            canvas.drawLine(column, 0, column, self.rows, self.line)

    def draw_coordinates(self, canvas: skia.Canvas) -> None:
        face, ink, size = assets.font(), colours.ink_on(self.page_colour), scale(0.08, 0.2)
        away = self.padding + self.frame + 2 * size
        y = random.choice([-away, self.rows + away])
        for row in range(self.rows):
            paint.text(canvas, str(row + 1), face, paint.square(-away, row + 0.5, size), ink)
        for column in range(self.columns):
            paint.text(canvas, str(column + 1), face, paint.square(column + 0.5, y, size), ink)

    def draw_exit(self, canvas: skia.Canvas, row: int, column: int) -> bool:
        """Tells whether there is anything to see."""
        width = 2 if self.layout.kind == Kind.FREE else 1
        turn = 0 if column == self.columns else 90 if row == self.rows else 180 if column < 0 else 270
        gap = self.frame > 0.04 and chance(0.75)
        mark = weighted({"arrow": 3, "bar": 2, "cell": 1, "word": 1.5, "none": 8 * gap})
        colour = colours.unlike(
            [self.page_colour, self.colour], random.choice([colours.red, colours.anything])
        )
        with skia.AutoCanvasRestore(canvas):
            canvas.translate(column + width / 2, row + 0.5)
            canvas.rotate(turn)
            canvas.translate(self.padding - 0.5, 0)
            if gap:
                opening = skia.Rect(-0.02, -width / 2, self.frame + 0.04, width / 2)
                canvas.drawRect(opening, paint.fill(random.choice([self.colour, self.page_colour])))
            if mark == "arrow":
                long, half = scale(0.12, 0.5), scale(0.1, 0.35)
                for y in [-0.3, 0, 0.3] if chance(0.33) else [0.0]:
                    half = min(half, 0.13) if y else half
                    canvas.drawPath(
                        paint.polygon((0, y - half), (long, y), (0, y + half)), paint.fill(colour)
                    )
            elif mark in ("bar", "cell"):
                long = 1 if mark == "cell" else scale(0.05, 0.3)
                canvas.drawRect(skia.Rect(-0.03, -width / 2, long, width / 2), paint.fill(colour))
            elif mark == "word":
                canvas.translate(0.35, 0)
                canvas.rotate(random.choice([-turn, -90]))
                paint.text(canvas, "EXIT", assets.font(), skia.Rect(-0.35, -0.12, 0.35, 0.12), colour)
        return True
