"""Numbered tiles and picture tiles."""

import random
from collections.abc import Mapping

import skia

from . import assets, colours, paint
from .chance import chance, scale, sometimes, weighted
from .colours import Colour
from .layouts import EMPTY, rectangle
from .skin import Skin
from .tray import Tray


class Numerals:
    """How one game writes its numbers."""

    def __init__(self, longest: int, corner: float) -> None:
        self.face = assets.font()
        self.stretch = scale(0.55, 1.4) if chance(0.2) else 1
        widest = paint.outline_of("0" * longest, self.face).getBounds().width() * self.stretch
        self.height = min(random.uniform(0.17, 0.62) if chance(0.9) else 0.75, 0.85 / widest)
        self.x, self.y = 0.5, 0.5 + random.gauss(0, 0.04)
        if chance(corner):
            self.height = min(self.height, random.uniform(0.14, 0.26))
            self.x = random.choice([0.1 + widest * self.height / 2] * 3 + [0.9 - widest * self.height / 2])
            self.y = random.choice([0.1 + self.height / 2] * 3 + [0.9 - self.height / 2])
        self.wish = random.choice([colours.light, colours.dark, colours.anything])()
        self.halo, self.shadow = sometimes(0.12, 0.04, 0.16), sometimes(0.15, 0.03, 0.09)

    def draw(self, canvas: skia.Canvas, label: str, row: int, column: int, behind: Colour) -> None:
        path, ink = paint.outline_of(label, self.face), colours.ink_on(behind, self.wish)
        with skia.AutoCanvasRestore(canvas):
            canvas.translate(column + self.x, row + self.y)
            canvas.scale(self.height * self.stretch, self.height)
            if self.halo:
                canvas.drawPath(path, paint.stroke(colours.ink_on(ink), 2 * self.halo))
            if self.shadow:
                canvas.translate(self.shadow, self.shadow)
                canvas.drawPath(path, paint.fill(colours.ink_on(ink), 0.6))
                canvas.translate(-self.shadow, -self.shadow)
            canvas.drawPath(path, paint.fill(ink))


def draw_numbered(canvas: skia.Canvas, tray: Tray, labels: Mapping[int, str]) -> None:
    numerals = Numerals(max(map(len, labels.values())), 0.05)
    if chance(0.06):
        numerals = Numerals(max(map(len, labels.values())), 0.6)
        numerals.halo, numerals.wish = scale(0.1, 0.2), colours.light()
        draw_picture(canvas, tray)
        for row, column in rectangle(tray.rows, tray.columns):
            numerals.draw(canvas, labels.get(tray.layout.cells[row, column], ""), row, column, colours.BLACK)
        return
    skin, bare = Skin(), chance(0.1)
    skin.separate()
    skin.radius = 0.5 if chance(0.05) else skin.radius
    count = weighted({1: 7, 2: 2, 4: 1, 16: 1})
    palette = [colours.unlike([tray.colour], by=0.1 if skin.edge else 0.2) for _ in range(count)]
    blank = weighted({None: 6, palette[0]: 1, colours.backdrop(): 2})
    if bare and chance(0.7):
        if chance(0.4):
            tray.line.setPathEffect(skia.DashPathEffect.Make([scale(0.1, 0.3), 0.07], 0))
        tray.draw_lines(canvas)
    for row, column in rectangle(tray.rows, tray.columns):
        number = tray.layout.cells[row, column]
        colour = None if bare else blank if number == EMPTY else random.choice(palette)
        if colour:
            skin.draw(canvas, skin.shape(skin.box(column, row)), colour)
        numerals.draw(canvas, labels.get(number, ""), row, column, colour or tray.colour)


def draw_picture(canvas: skia.Canvas, tray: Tray) -> None:
    sheet, skin = skia.Surface(256, 256), Skin(0.5)
    paint.artwork(sheet.getCanvas(), skia.Rect(0, 0, 256, 256))
    picture, width, height = sheet.makeImageSnapshot(), 256 / tray.columns, 256 / tray.rows
    skin.gap, skin.radius, skin.ring = sometimes(0.75, 0.006, 0.07), sometimes(0.3, 0.03, 0.12), 0
    blank = colours.backdrop() if chance(0.4) else None
    for row, column in rectangle(tray.rows, tray.columns):
        box, number = skin.box(column, row), int(tray.layout.cells[row, column])
        if number == EMPTY:
            if blank:
                canvas.drawRect(box, paint.fill(blank))
            continue
        top, left = divmod(number - 1, tray.columns)
        with skia.AutoCanvasRestore(canvas):
            canvas.clipPath(skin.shape(box), doAntiAlias=skin.gap > 0)
            part = skia.Rect.MakeXYWH(left * width, top * height, width, height)
            canvas.drawImageRect(picture, part, box, paint.SMOOTH)
        skin.draw_rim(canvas, skin.shape(box), tray.colour)
