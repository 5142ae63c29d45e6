"""What surrounds a board: backdrops, panels, buttons, bars and text."""

import random

import skia

from . import assets, colours, paint
from .chance import chance, scale, weighted
from .colours import Colour
from .skin import Skin


def draw_backdrop(canvas: skia.Canvas, page: skia.Rect, colour: Colour) -> None:
    if chance(0.1):
        paint.artwork(canvas, page)
    else:
        paint.surface(canvas, page, colour, 0.65)


def draw_around(canvas: skia.Canvas, page: skia.Rect, board: skia.Rect, colour: Colour) -> None:
    left, top, right, bottom = page
    sides = [
        skia.Rect(left, top, right, board.top()),
        skia.Rect(left, board.bottom(), right, bottom),
        skia.Rect(left, board.top(), board.left(), board.bottom()),
        skia.Rect(board.right(), board.top(), right, board.bottom()),
    ]
    for index, side in enumerate(sides):
        if index < 2 and chance(0.4):
            side = skia.Rect(board.left(), side.top(), board.right(), side.bottom())
        if chance(0.75):
            draw_panel(canvas, side, colour, scale(0.05, 0.2) * board.width())


def draw_toolbars(canvas: skia.Canvas, board: skia.Rect, behind: Colour, floor: Colour) -> skia.Rect:
    """Rows that could pass for the board's own. Gives the box around all."""
    whole = skia.Rect(*board)
    for is_above in (True, False):
        gap, height = scale(0.04, 0.6), scale(0.45, 1.7)
        if chance(0.35):
            continue
        top = board.top() - gap - height if is_above else board.bottom() + gap
        bar = skia.Rect.MakeXYWH(board.left(), top, board.width(), height)
        if chance(0.7):
            draw_buttons(canvas, bar.makeInset(scale(0.01, 0.3), 0), behind)
        else:
            skin = Skin()
            skin.draw(canvas, skin.shape(bar), floor)
            draw_buttons(canvas, bar.makeInset(0.1, height * 0.15), floor)
        whole.join(bar)
    return whole


def draw_panel(canvas: skia.Canvas, box: skia.Rect, colour: Colour, line: float) -> None:
    """Fills the box with rows of widgets, about `line` high."""
    if min(box.width(), box.height()) < line / 2:
        return
    if chance(0.3):
        colour = colours.backdrop()
        paint.surface(canvas, box, colour, 0.8)
    top = box.top()
    while top < box.bottom() - line / 2:
        widget = weighted({draw_buttons: 3, draw_caption: 3, draw_lines: 1, draw_inset: 1, None: 3})
        height = line * (scale(0.7, 1.6) if widget in (draw_buttons, draw_caption) else scale(1, 5))
        row = skia.Rect(box.left(), top, box.right(), min(top + height, box.bottom()))
        if widget:
            margin = row.width() * random.random() ** 2 * 0.35
            widget(canvas, row.makeInset(margin, min(line, row.height()) * random.uniform(0, 0.15)), colour)
        top += height


def draw_buttons(canvas: skia.Canvas, box: skia.Rect, behind: Colour) -> None:
    skin, colour, face = Skin(), colours.unlike([behind]), assets.font()
    count = max(1, min(8, round(box.width() / box.height() / scale(0.9, 4))))
    width, icons, bare = box.width() / count, chance(0.35), chance(0.2)
    for index in range(count):
        button = skia.Rect.MakeXYWH(box.left() + index * width, box.top(), width, box.height())
        button.inset(width * skin.gap, 0)
        if not bare:
            skin.draw(canvas, skin.shape(button), colour)
        label = (chr(random.randrange(0xF000, 0xF0B0)), assets.icon_font()) if icons else (paint.word(), face)
        room = button.makeInset(width * 0.15, box.height() * 0.3)
        paint.text(canvas, *label, room, colours.ink_on(behind if bare else colour))


def draw_caption(canvas: skia.Canvas, box: skia.Rect, behind: Colour) -> None:
    if chance(0.3):
        behind = colours.anything()
        canvas.drawRect(box, paint.fill(behind))
    words = " ".join(paint.word() for _ in range(random.randint(1, 3)))
    room = box.makeInset(0, box.height() * random.uniform(0.1, 0.35))
    paint.text(canvas, words, assets.font(), room, colours.ink_on(behind, colours.anything()))


def draw_lines(canvas: skia.Canvas, box: skia.Rect, behind: Colour) -> None:
    count = random.randint(2, 9)
    font, ink = skia.Font(assets.font(), 12), paint.fill(colours.ink_on(behind))
    with skia.AutoCanvasRestore(canvas):
        canvas.clipRect(box)
        canvas.translate(box.left(), box.top())
        canvas.scale(box.height() / count / 16, box.height() / count / 16)
        for line in range(count):
            words = " ".join(paint.word() for _ in range(random.randint(1, 12)))
            canvas.drawString(words, 0, 16 * line + 12, font, ink)


def draw_inset(canvas: skia.Canvas, box: skia.Rect, behind: Colour) -> None:
    skin, colour = Skin(), colours.unlike([behind], colours.backdrop, 0.1)
    skin.draw(canvas, skin.shape(box), colour)
    inside = box.makeInset(box.width() * 0.05, box.height() * 0.05)
    if chance(0.35):
        with skia.AutoCanvasRestore(canvas):
            canvas.clipRect(inside)
            paint.artwork(canvas, inside)
    elif chance(0.7):
        random.choice([draw_lines, draw_caption])(canvas, inside, colour)


def draw_scribble(canvas: skia.Canvas, board: skia.Rect) -> None:
    """A pointer, an arrow or a watermark over the board."""
    x, y = random.uniform(0, board.width()), random.uniform(0, board.height())
    if chance(0.4):
        pointer = paint.polygon((x, y), (x, y + 0.35), (x + 0.1, y + 0.26), (x + 0.25, y + 0.25))
        canvas.drawPath(pointer, paint.fill(colours.WHITE))
        canvas.drawPath(pointer, paint.stroke(colours.BLACK, 0.02))
    elif chance(0.6):
        dx, dy = random.choice([(scale(0.5, 2), 0), (0, scale(0.5, 2))])
        canvas.drawLine(x, y, x + dx, y + dy, paint.stroke(colours.vivid(), scale(0.015, 0.06)))
    else:
        paint.text(canvas, paint.word(), assets.font(), skia.Rect.MakeXYWH(x, y, 2, 0.2), colours.anything())
