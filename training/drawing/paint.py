"""Fills, strokes, lettering and artwork."""

import random
import string

import skia

from . import assets, colours
from .chance import chance, scale
from .colours import Colour

SMOOTH = skia.SamplingOptions(skia.FilterMode.kLinear, skia.MipmapMode.kLinear)
MIRROR = skia.TileMode.kMirror


def packed(colour: Colour, alpha: float = 1) -> int:
    return int(skia.Color4f(*colour, alpha).toColor())


def fill(colour: Colour, alpha: float = 1, blur: float = 0) -> skia.Paint:
    paint = skia.Paint(Color=packed(colour, alpha), AntiAlias=True)
    if blur:
        paint.setMaskFilter(skia.MaskFilter.MakeBlur(skia.kNormal_BlurStyle, blur))
    return paint


def stroke(colour: Colour, width: float, alpha: float = 1) -> skia.Paint:
    paint = fill(colour, alpha)
    paint.setStyle(skia.Paint.kStroke_Style)
    paint.setStrokeWidth(width)
    return paint


def gradient(box: skia.Rect, way: str, *stops: Colour) -> skia.Paint:
    shades = [packed(stop) for stop in stops]
    if way == "radial":
        centre = (box.centerX() - box.width() / 8, box.centerY() - box.height() / 8)
        shader = skia.GradientShader.MakeRadial(centre, max(box.width(), box.height()) * 0.7, shades)
    else:
        end = (box.left() if way == "down" else box.right(), box.top() if way == "right" else box.bottom())
        shader = skia.GradientShader.MakeLinear([(box.left(), box.top()), end], shades)
    return skia.Paint(Shader=shader, AntiAlias=True)


def grain(seed: int, strength: float, size: float, upright: bool = False) -> skia.Paint:
    """To paint over a fill."""
    place = skia.Matrix.Scale(size / 128, size / 128).postTranslate(random.random() * 9, random.random() * 9)
    shader = assets.texture(seed).makeShader(MIRROR, MIRROR, SMOOTH, place.postRotate(90 * upright))
    return skia.Paint(Shader=shader, Alphaf=strength, AntiAlias=True)


def photograph(box: skia.Rect) -> skia.Paint:
    zoom = max(box.width(), box.height()) / scale(200, 700)
    place = skia.Matrix.Translate(-random.uniform(0, 768), -random.uniform(0, 512)).postScale(zoom, zoom)
    shader = random.choice(assets.photographs()).makeShader(MIRROR, MIRROR, SMOOTH, place)
    return skia.Paint(Shader=shader, AntiAlias=True)


def surface(canvas: skia.Canvas, box: skia.Rect, colour: Colour, plain: float, radius: float = 0) -> None:
    """A backdrop, which is flat with the probability `plain`."""
    shape = skia.RRect.MakeRectXY(box, radius, radius)
    canvas.drawRRect(shape, fill(colour))
    if chance(plain):
        return
    if chance(0.45):
        other = colours.mix(colour, colours.anything(), random.uniform(0.1, 0.5))
        canvas.drawRRect(shape, gradient(box, random.choice(["down", "radial", "slant"]), colour, other))
    elif chance(0.4):
        picture = photograph(box)
        picture.setAlphaf(scale(0.15, 0.7))
        canvas.drawRRect(shape, picture)
    else:
        canvas.drawRRect(shape, grain(random.randrange(60), scale(0.05, 0.3), scale(2, 8), chance(0.5)))


def square(x: float, y: float, radius: float) -> skia.Rect:
    return skia.Rect(x - radius, y - radius, x + radius, y + radius)


def polygon(*points: tuple[float, float]) -> skia.Path:
    return skia.Path().addPoly([skia.Point(*point) for point in points], True)


def outline_of(words: str, face: skia.Typeface) -> skia.Path:
    """Centred on the origin, with figures about 1 high."""
    font = skia.Font(face, 100)
    glyphs, path = font.textToGlyphs(words), skia.Path()
    for glyph, x in zip(glyphs, font.getXPos(glyphs), strict=True):
        if shape := font.getPath(glyph):
            path.addPath(shape, x, 0)
    box = path.computeTightBounds()
    path.transform(skia.Matrix.Translate(-box.centerX(), -box.centerY()).postScale(1 / 72, 1 / 72))
    return path


def text(canvas: skia.Canvas, words: str, face: skia.Typeface, box: skia.Rect, ink: Colour) -> None:
    """As large as fits the box."""
    path = outline_of(words, face)
    size = min(box.height(), box.width() / max(path.getBounds().width(), 0.1))
    path.transform(skia.Matrix.Scale(size, size).postTranslate(box.centerX(), box.centerY()))
    canvas.drawPath(path, fill(ink))


def word(longest: int = 8) -> str:
    letters = string.digits + ":" if chance(0.25) else string.ascii_lowercase
    made = "".join(random.choices(letters, k=random.randint(1, longest)))
    return made.upper() if chance(0.3) else made.title()


def chinese(length: int) -> str:
    return "".join(chr(random.randrange(0x4E00, 0x9000)) for _ in range(length))


def artwork(canvas: skia.Canvas, box: skia.Rect) -> None:
    """A photograph, a cartoon or a mixture, which may spill over the box."""
    side = min(box.width(), box.height())
    if chance(0.65):
        canvas.drawRect(box, photograph(box))
    else:
        canvas.drawRect(box, gradient(box, "down", colours.anything(), colours.anything()))
    for _ in range(random.choice([0, 1, 2, 4, 7])):
        x, y = random.uniform(box.left(), box.right()), random.uniform(box.top(), box.bottom())
        sprite = assets.emoji(random.choice(assets.OBJECTS + assets.FACES))
        canvas.drawImageRect(sprite, square(x, y, side * scale(0.15, 0.8)), SMOOTH)
