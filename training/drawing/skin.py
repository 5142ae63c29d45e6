"""How one game draws its tiles, blocks or buttons."""

import random

import skia

from . import colours, paint
from .chance import chance, scale, sometimes
from .colours import BLACK, WHITE, Colour


class Skin:
    def __init__(self, plain: float = 0.35) -> None:
        effects = 0.0 if chance(plain) else 1.0
        self.gap = sometimes(0.8, 0.008, 0.11)
        self.radius = sometimes(0.6, 0.03, 0.3)
        self.edge = sometimes(0.45, 0.012, 0.07)
        self.edge_colour = random.choice(
            [None, None, BLACK, colours.dark(), colours.light(), colours.anything()]
        )
        self.edge_shade = random.choice([-1, -1, 1]) * random.uniform(0.25, 0.6)
        self.bevel = sometimes(0.35 * effects, 0.025, 0.14)
        self.shadow = sometimes(0.4 * effects, 0.02, 0.1)
        self.shadow_blur = sometimes(0.6, 0.01, 0.05)
        self.shadow_slant = random.choice([0, 0.5, 1])
        self.shading = sometimes(0.5 * effects, 0.08, 0.45)
        self.shading_way = random.choice(["down", "down", "slant", "radial", "ridge"])
        self.grain = sometimes(0.35 * effects, 0.06, 0.35)
        self.grain_look = random.randrange(60), scale(1, 4)
        self.ring = sometimes(0.15 * effects, 0.06, 0.2)
        self.gloss = sometimes(0.15 * effects, 0.1, 0.4)

    def separate(self) -> None:
        """Makes neighbours of one colour stand apart."""
        if self.gap < 0.012 and not self.bevel:
            self.edge = self.edge or scale(0.02, 0.06)

    def box(self, left: float, top: float, width: float = 1, height: float = 1) -> skia.Rect:
        return skia.Rect.MakeXYWH(left, top, width, height).makeInset(self.gap, self.gap)

    def shape(self, box: skia.Rect) -> skia.Path:
        return skia.Path().addRoundRect(box, self.radius, self.radius)

    def draw(self, canvas: skia.Canvas, shape: skia.Path, colour: Colour) -> None:
        self.draw_body(canvas, shape, colour)
        self.draw_rim(canvas, shape, colour)

    def draw_body(self, canvas: skia.Canvas, shape: skia.Path, colour: Colour) -> None:
        box = shape.getBounds()
        if self.shadow:
            cast = skia.Path(shape)
            cast.offset(self.shadow * self.shadow_slant, self.shadow)
            canvas.drawPath(cast, paint.fill(BLACK, 0.45, self.shadow_blur))
        body = paint.fill(colour)
        # Smoothed edges would leave a faint seam between flat neighbours.
        body.setAntiAlias(bool(self.gap or self.radius))
        if self.shading:
            bright, dim = colours.shade(colour, self.shading), colours.shade(colour, -self.shading / 2)
            if self.shading_way == "ridge":
                body = paint.gradient(
                    box, "right" if box.height() > box.width() else "down", dim, bright, dim
                )
            else:
                body = paint.gradient(box, self.shading_way, bright, dim)
        canvas.drawPath(shape, body)
        if self.grain:
            seed, size = self.grain_look
            canvas.drawPath(shape, paint.grain(seed, self.grain, size, box.height() > box.width()))

    def draw_rim(self, canvas: skia.Canvas, shape: skia.Path, colour: Colour) -> None:
        box = shape.getBounds()
        for way, light in [(1, WHITE), (-1, BLACK)] * bool(self.bevel):
            moved = skia.Path(shape)
            moved.offset(way * self.bevel, way * self.bevel)
            canvas.drawPath(skia.Op(shape, moved, skia.kDifference_PathOp), paint.fill(light, 0.4))
        with skia.AutoCanvasRestore(canvas):
            canvas.clipPath(shape, doAntiAlias=True)
            if self.gloss:
                top = skia.Rect(box.left(), box.top(), box.right(), box.top() + 0.4).makeInset(0.06, 0.05)
                canvas.drawRoundRect(top, self.radius, self.radius, paint.fill(WHITE, self.gloss))
            if self.ring:
                ring = self.shape(box.makeInset(self.ring, self.ring))
                canvas.drawPath(ring, paint.stroke(colours.shade(colour, -self.edge_shade), 0.03))
        if self.edge:
            edge = self.edge_colour or colours.shade(colour, self.edge_shade)
            if abs(colours.brightness(edge) - colours.brightness(colour)) < 0.12:
                edge = colours.near(colour, 0.3, 0.6)
            canvas.drawPath(shape, paint.stroke(edge, self.edge))
