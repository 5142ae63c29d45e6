"""Blocks in lanes and free blocks."""

import random
import string

import numpy as np
import skia

from . import assets, colours, paint
from .chance import chance, scale, sometimes, weighted
from .colours import Colour
from .layouts import EMPTY, TARGET, WALL, Kind, Shape
from .skin import Skin
from .tray import Tray
from .vehicles import Fleet


def bounds(cells: Shape) -> skia.Rect:
    rows, columns = zip(*cells, strict=True)
    return skia.Rect(min(columns), min(rows), max(columns) + 1, max(rows) + 1)


def outline(cells: Shape, skin: Skin) -> skia.Path:
    box = bounds(cells)
    if box.width() * box.height() == len(cells):
        return skin.shape(box.makeInset(skin.gap, skin.gap))
    path = skia.Path()
    for row, column in cells:
        for height, width in [(1, 1), (1, 2), (2, 1), (2, 2)]:
            if all((row + r, column + c) in cells for r in range(height) for c in range(width)):
                path.addRect(skin.box(column, row, width, height))
    return skia.Simplify(path)


def palette(tray: Tray, pieces: dict[int, Shape], scheme: str) -> dict[int, Colour]:
    lanes, floor = tray.layout.kind == Kind.LANES, [tray.colour, tray.slot_colour]
    source = weighted({colours.vivid: 4, colours.anything: 2, colours.wood: 2 * (scheme != "each")})
    apart = random.choice([0.15, 0.25, 0.25, 0.4])
    is_red = chance(0.88 if lanes else 0.4)

    def ordinary() -> Colour:
        colour = (scheme != "each" and colours.Theme.colour()) or source()
        return ordinary() if lanes and colours.is_reddish(colour) else colour

    shared: dict[object, Colour] = {}
    chosen = {}
    for number, cells in pieces.items():
        box = bounds(cells)
        groups = {"one": 0, "length": len(cells), "shape": (box.width(), box.height()), "each": number}
        group = groups.get(scheme, random.randrange(5))
        if group not in shared:
            shared[group] = colours.unlike(floor + list(shared.values())[-14:], ordinary, apart)
        chosen[number] = shared[group]
    if is_red or (lanes and scheme == "few"):
        chosen[TARGET] = colours.unlike(floor, colours.red)
    elif lanes or chance(0.7):
        chosen[TARGET] = colours.unlike(floor + list(shared.values()), by=0.4)
    return chosen


class Decoration:
    """What one game puts on its pieces."""

    def __init__(self, lanes: bool, by_cell: bool) -> None:
        marks = {"none": 5.0, "letter": 3, "number": 1}
        if not by_cell:
            marks |= {"none": 9, "arrows": 0.6} if lanes else {"name": 3, "portrait": 6, "sprite": 1}
        self.mark, self.size = weighted(marks), scale(0.09, 0.27)
        self.face = assets.chinese_font() if self.mark == "name" else assets.font()
        self.wish, self.inset = colours.anything(), sometimes(0.4, 0.03, 0.12)
        self.captions = chance(0.4)

    def draw(self, canvas: skia.Canvas, box: skia.Rect, number: int, colour: Colour) -> None:
        x, y, ink = box.centerX(), box.centerY(), colours.ink_on(colour, self.wish)
        if self.mark in ("letter", "number"):
            label = string.ascii_uppercase[(number - 1) % 26] if self.mark == "letter" else str(number)
            paint.text(canvas, label, self.face, paint.square(x, y, self.size).makeOutset(0.1, 0), ink)
        elif self.mark == "name":
            upright, size = box.height() > box.width() and self.captions, self.size * 1.4
            places = [(0.0, 0.0)] if box.width() * box.height() < 1.1 else [(-1.2, 0.0), (1.2, 0.0)]
            for dx, dy in places:
                dx, dy = (dy, dx) if upright or (box.width() < 1.1 and size > 0.2) else (dx, dy)
                paint.text(
                    canvas, paint.chinese(1), self.face, paint.square(x + dx * size, y + dy * size, size), ink
                )
        elif self.mark == "arrows":
            dx, dy = (1, 0) if box.width() > box.height() else (0, 1)
            for way in (-1, 1):
                tip_x, tip_y = (
                    x + way * dx * (box.width() / 2 - 0.15),
                    y + way * dy * (box.height() / 2 - 0.15),
                )
                base = [
                    (tip_x + 0.15 * (s * dy - way * dx), tip_y + 0.15 * (s * dx - way * dy)) for s in (-1, 1)
                ]
                canvas.drawPath(paint.polygon((tip_x, tip_y), *base), paint.fill(ink))
        elif self.mark != "none":
            self.draw_figure(canvas, box.makeInset(self.inset, self.inset))

    def draw_figure(self, canvas: skia.Canvas, box: skia.Rect) -> None:
        radius = min(box.width(), box.height()) / 2
        with skia.AutoCanvasRestore(canvas):
            canvas.clipRect(box)
            if self.mark == "portrait":
                if self.size > 0.13:
                    paint.artwork(canvas, box)
                radius *= random.uniform(0.9, 1.5)
                body = paint.square(box.centerX(), box.bottom() - radius / 3, radius * 1.3)
                canvas.drawImageRect(assets.emoji(random.choice(assets.OBJECTS)), body, paint.SMOOTH)
            head = paint.square(box.centerX(), box.centerY() - (box.height() / 2 - radius) / 2, radius * 0.9)
            canvas.drawImageRect(assets.emoji(random.choice(assets.FACES)), head, paint.SMOOTH)
            if self.captions:
                label = skia.Rect.MakeXYWH(box.left(), box.top() + 0.05, 0.6, 0.22)
                paint.text(canvas, paint.chinese(2), assets.chinese_font(), label, self.wish)


def draw_walls(canvas: skia.Canvas, tray: Tray, skin: Skin, source: Colour) -> None:
    mark, ink = weighted({"none": 3, "studs": 2, "cross": 1}), colours.near(source, 0.4, 0.8)
    for row, column in np.argwhere(tray.layout.cells == WALL).tolist():
        box = skin.box(column, row)
        skin.draw(canvas, skin.shape(box), source)
        left, top, right, bottom = box.makeInset(0.15, 0.15)
        for x, y in [(left, top), (right, top), (left, bottom), (right, bottom)] * (mark == "studs"):
            canvas.drawCircle(x, y, 0.06, paint.fill(ink))
        for start, end in [(left, right), (right, left)] * (mark == "cross"):
            canvas.drawLine(start, top, end, bottom, paint.stroke(ink, 0.05))


def draw_blocks(canvas: skia.Canvas, tray: Tray) -> None:
    cells, lanes = tray.layout.cells, tray.layout.kind == Kind.LANES
    numbers = [int(number) for number in np.unique(cells) if number > EMPTY]
    pieces = {n: [(row, column) for row, column in np.argwhere(cells == n).tolist()] for n in numbers}
    form = weighted({"slabs": 6 if lanes else 12, "vehicles": 3.5 * lanes, "cells": 1.8, "flat": 0.9})
    scheme = weighted({"one": 3, "length": 1, "shape": 2, "few": 2, "each": 3})
    skin, fleet, decoration = Skin(), Fleet(), Decoration(lanes, form == "cells")
    if form == "flat":
        skin = Skin(plain=1)
        skin.gap = skin.radius = skin.edge = 0
    elif form == "slabs" and decoration.mark == "portrait" and decoration.size > 0.18:
        skin.gap, decoration.inset = sometimes(0.6, 0.005, 0.03), 0
    else:
        skin.separate()
    if form == "slabs" and lanes and chance(0.15):
        skin.gap = random.uniform(0.08, 0.2)
    if form in ("cells", "flat") or (form == "vehicles" and chance(0.6)):
        scheme = "each"
    chosen = palette(tray, pieces, scheme)
    like_pieces = colours.shade(chosen[numbers[-1]], random.uniform(-0.3, 0.3))
    wall = weighted({colours.dark: 3, colours.grey: 2, lambda: like_pieces: 4 * (form == "slabs" and lanes)})
    draw_walls(canvas, tray, skin, colours.unlike([tray.colour, tray.slot_colour], wall))
    # A toy's pieces stand above its floor, so a camera sees them shifted.
    lift = (
        [random.uniform(-0.16, 0.16) for _ in "xy"] if form in ("slabs", "vehicles") and chance(0.1) else None
    )
    for number, piece in pieces.items():
        colour, box = chosen[number], bounds(piece)
        with skia.AutoCanvasRestore(canvas):
            for _ in range(3 if lift else 0):
                canvas.drawPath(outline(piece, skin), paint.fill(colours.shade(colour, -0.3)))
                canvas.translate(*(way / 3 for way in lift or ()))
            if form == "vehicles":
                fleet.draw(canvas, box, colour)
                if decoration.mark == "letter" and decoration.captions:
                    decoration.draw(canvas, box, number, colour)
                continue
            for part in [[cell] for cell in piece] if form == "cells" else [piece]:
                shape = outline(part, skin)
                skin.draw_body(canvas, shape, colour)
                whole = bounds(part).width() * bounds(part).height() == len(part)
                decoration.draw(canvas, shape.getBounds() if whole else bounds(part[:1]), number, colour)
                if lanes and number == TARGET and chance(0.15):
                    badge = paint.square(box.centerX(), box.centerY(), scale(0.2, 0.45))
                    canvas.drawImageRect(assets.emoji(random.choice(assets.OBJECTS)), badge, paint.SMOOTH)
                skin.draw_rim(canvas, shape, colour)
    if form == "flat" and tray.pattern == "lines" and chance(0.5):
        tray.draw_lines(canvas)
    if not lanes and chance(0.1):
        goal = skia.Rect.MakeXYWH((tray.columns - 1) // 2, tray.rows - 2, 2, 2).makeInset(0.03, 0.03)
        line = paint.stroke(colours.vivid(), scale(0.02, 0.05))
        line.setPathEffect(skia.DashPathEffect.Make([0.12, 0.08], 0))
        canvas.drawRect(goal, paint.fill(colours.red(), 0.12))
        canvas.drawRect(goal, line)
