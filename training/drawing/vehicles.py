"""Cars and lorries, seen from above."""

import random

import skia

from . import colours, paint
from .chance import chance, scale, sometimes
from .colours import BLACK, WHITE, Colour


class Fleet:
    """How one game draws its vehicles."""

    def __init__(self) -> None:
        self.half_width, self.margin = random.uniform(0.29, 0.47), scale(0.02, 0.18)
        self.rounding, self.shading = scale(0.08, 0.36), sometimes(0.7, 0.1, 0.5)
        self.glass = random.choice([None, colours.dark(), colours.dark(), colours.hsv(0.55, 0.4, 0.9)])
        self.edge, self.shadow = sometimes(0.5, 0.015, 0.05), sometimes(0.5, 0.02, 0.1)
        self.wheels, self.lamps, self.mirrors = chance(0.4), chance(0.6), chance(0.4)
        self.grain = sometimes(0.3, 0.08, 0.25)

    def draw(self, canvas: skia.Canvas, box: skia.Rect, colour: Colour) -> None:
        half, side = (
            max(box.width(), box.height()) / 2 - self.margin,
            self.half_width * random.uniform(0.93, 1),
        )
        body = skia.Rect(-half, -side, half, side)
        with skia.AutoCanvasRestore(canvas):
            canvas.translate(box.centerX(), box.centerY())
            canvas.rotate(90 * (box.height() > box.width()) + random.choice([0, 180]))
            if self.shadow:
                canvas.drawRoundRect(
                    body.makeOutset(0.03, 0.03), 0.2, 0.2, paint.fill(BLACK, 0.5, self.shadow)
                )
            for x in (-half + 0.4, half - 0.4) * self.wheels:
                tyres = skia.Rect(x - 0.16, -side - 0.05, x + 0.16, side + 0.05)
                canvas.drawRoundRect(tyres, 0.04, 0.04, paint.fill(BLACK))
            if half > 1.1 and chance(0.75):
                self.draw_lorry(canvas, body, colour)
            else:
                self.draw_car(canvas, body, colour)
            for y in (-side * 0.65, side * 0.65) * self.lamps:
                canvas.drawCircle(half - 0.1, y, 0.06, paint.fill((1, 1, 0.7)))
                canvas.drawCircle(0.06 - half, y, 0.045, paint.fill((0.8, 0.1, 0.1)))
            if self.grain:
                canvas.drawRoundRect(body, 0.2, 0.2, paint.grain(random.randrange(60), self.grain, 2))

    def draw_panel(self, canvas: skia.Canvas, box: skia.Rect, colour: Colour, rounding: float) -> None:
        dim, bright = colours.shade(colour, -self.shading), colours.shade(colour, self.shading / 2)
        canvas.drawRoundRect(box, rounding * 1.3, rounding, paint.gradient(box, "down", dim, bright, dim))
        if self.edge:
            canvas.drawRoundRect(
                box, rounding * 1.3, rounding, paint.stroke(colours.shade(colour, -0.6), self.edge)
            )

    def draw_car(self, canvas: skia.Canvas, body: skia.Rect, colour: Colour) -> None:
        half, side = body.right(), body.bottom()
        self.draw_panel(canvas, body, colour, self.rounding)
        for y in (-0.1, 0.1) * chance(0.15):
            canvas.drawLine(-half, y, half, y, paint.stroke(colours.anything(), 0.09))
        cabin = skia.Rect(
            -half * random.uniform(0.45, 0.8), -side * 0.8, half * random.uniform(0.3, 0.6), side * 0.8
        )
        if self.mirrors:
            x = cabin.right() - 0.2
            canvas.drawLine(x, -side - 0.07, x, side + 0.07, paint.stroke(colour, 0.07))
        canvas.drawRoundRect(cabin, 0.18, 0.25, paint.fill(self.glass or colours.near(colour, 0.15, 0.4)))
        roof = cabin.makeInset(random.uniform(0.14, 0.28), side * random.uniform(0, 0.2)).makeOffset(-0.04, 0)
        if chance(0.92):
            self.draw_panel(canvas, roof, colour if chance(0.85) else WHITE, 0.06)
        if chance(0.12):
            canvas.drawRect(skia.Rect(-0.2, -side * 0.5, -0.05, side * 0.5), paint.fill(colours.vivid()))

    def draw_lorry(self, canvas: skia.Canvas, body: skia.Rect, colour: Colour) -> None:
        half, side = body.right(), body.bottom()
        joint, bus = half - random.uniform(0.55, 1), chance(0.35)
        load = skia.Rect(-half, -side, joint - 0.05, side)
        self.draw_panel(canvas, body if bus else body.makeInset(0, 0.05), colour, self.rounding / 2)
        screen = skia.Rect(half - 0.42, -side * 0.75, half - 0.22, side * 0.75)
        canvas.drawRoundRect(screen, 0.08, 0.15, paint.fill(self.glass or colours.near(colour, 0.15, 0.4)))
        if not bus:
            self.draw_panel(canvas, load, colour if chance(0.6) else colours.light(), 0.04)
        ribs, rib, along = random.randint(0, 7), paint.stroke(BLACK, scale(0.015, 0.05), 0.3), chance(0.5)
        for share in ((index + 1) / (ribs + 1) for index in range(ribs)):
            x, y = load.left() + share * load.width(), load.top() + share * load.height()
            canvas.drawLine(*((load.left(), y, load.right(), y) if along else (x, -side, x, side)), rib)
