"""Fonts, photographs and emoji from the Debian packages in `debian.txt`, and computed textures."""

import random
import re
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import skia

from .chance import chance

FONTS = Path("/usr/share/fonts")
COMMON = ["liberation2", "roboto", "open-sans", "dejavu", "inter", "lato", "crosextra", "urw-base35"]
ILLEGIBLE = re.compile(
    r"aenigma|awesome|Emoji|D050000L|Symbols|Weather|DSEG14|Initials|Math|_upper|_csur|_sample|Hairline"
    r"|Thin|OCRB[EFX]|Balker|flatline|Wargames|Swift|MarkedFool|progenisis|Junkyard|It_wasn|Winks|SEGGCHAN"
)
OBJECTS = [*range(0x1F32D, 0x1F38A), *range(0x1F400, 0x1F43E), *range(0x1F48D, 0x1F49F)]
FACES = [*range(0x1F466, 0x1F480), *range(0x1F9D1, 0x1F9E0), *range(0x1F600, 0x1F610)]


@cache
def families() -> dict[str, list[Path]]:
    found: dict[str, list[Path]] = {}
    for file in sorted(FONTS.glob("*type/**/*.[ot]tf")):
        if not ILLEGIBLE.search(str(file)):
            found.setdefault(file.relative_to(FONTS).parts[1], []).append(file)
    return found


@cache
def typeface(file: Path) -> skia.Typeface:
    return skia.Typeface.MakeFromFile(str(file))


def font() -> skia.Typeface:
    files = families()[random.choice(COMMON if chance(0.5) else list(families()))]
    upright = [file for file in files if not re.search("Italic|Oblique", file.name)]
    return typeface(random.choice(upright if upright and chance(0.85) else files))


def chinese_font() -> skia.Typeface:
    return typeface(FONTS / "truetype" / random.choice(["arphic/ukai.ttc", "wqy/wqy-microhei.ttc"]))


def icon_font() -> skia.Typeface:
    return typeface(FONTS / "opentype/font-awesome/FontAwesome.otf")


@cache
def emoji(code: int) -> skia.Image:
    surface = skia.Surface(128, 128)
    face = skia.Font(typeface(FONTS / "truetype/noto/NotoColorEmoji.ttf"), 106)
    surface.getCanvas().drawString(chr(code), -2, 100, face, skia.Paint())
    return surface.makeImageSnapshot().withDefaultMipmaps()


@cache
def photographs() -> list[skia.Image]:
    found = []
    for file in sorted(Path("/usr/share/backgrounds").rglob("*.jpg")):
        pixels = cv2.resize(cv2.imread(str(file)), (768, 512), interpolation=cv2.INTER_AREA)
        found.append(skia.Image.fromarray(cv2.cvtColor(pixels, cv2.COLOR_BGR2RGBA)))
    return found


@cache
def texture(seed: int) -> skia.Image:
    """Grey noise around the middle value: wood grain, clouds or gravel."""
    noise = np.random.default_rng(seed)
    across = int(noise.choice([6, 12, 24, 64, 128]))
    along = 3 if seed % 2 else across
    octaves = [noise.normal(size=(across * k, along * k)).astype(np.float32) / k for k in (1, 2, 4)]
    field = np.sum([cv2.resize(octave, (128, 128), interpolation=cv2.INTER_CUBIC) for octave in octaves], 0)
    grey = np.clip(128 + 50 * field / field.std(), 0, 255).astype(np.uint8)
    return skia.Image.fromarray(cv2.cvtColor(grey, cv2.COLOR_GRAY2RGBA))
