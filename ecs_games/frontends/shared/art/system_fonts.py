"""Draw a character that our font lacks with one of the system's fonts, by Pillow."""

import shutil
import subprocess
from contextlib import suppress
from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageFont

_SIZE = 109
"""Noto's emoji come in no other."""
# Pillow looks for a font by its file name in the system's folders. These are Windows's, and then macOS's.
_USUAL_FONTS = (
    *("segoeui.ttf", "msyh.ttc", "malgun.ttf", "Nirmala.ttf", "LeelawUI.ttf", "seguiemj.ttf", "seguisym.ttf"),
    *("Arial Unicode.ttf", "Apple Symbols.ttf"),
)
_NO_CHARACTER = "\U0010ffff"


@lru_cache(maxsize=512)
def drawn_by_system(char: str) -> Image.Image | None:
    """Light on black, as wide as the character and a little higher than an em. None if no font has it."""
    for font in filter(None, map(_font, (*_by_fontconfig(char), *_USUAL_FONTS))):
        picture = _drawn(char, font)
        if picture.getbbox() and picture != _drawn(_NO_CHARACTER, font):
            return picture
    return None


def _drawn(char: str, font: ImageFont.FreeTypeFont) -> Image.Image:
    picture = Image.new("RGB", (max(round(font.getlength(char)), _SIZE // 2), _SIZE * 13 // 10))
    baseline = picture.width / 2, picture.height * 10 / 13
    ImageDraw.Draw(picture).text(baseline, char, "white", font, anchor="ms", embedded_color=True)
    return picture.convert("L")


def _by_fontconfig(char: str) -> list[str]:
    """Linux has no usual fonts, but can be asked which has a character."""
    if program := shutil.which("fc-match"):
        with suppress(OSError, subprocess.SubprocessError):
            command = [program, "--format=%{file}", f"sans:charset={ord(char):x}"]
            return [subprocess.check_output(command, text=True, timeout=5)]
    return []


@cache
def _font(file: str) -> ImageFont.FreeTypeFont | None:
    try:
        return ImageFont.truetype(file, _SIZE)
    except OSError:
        return None
