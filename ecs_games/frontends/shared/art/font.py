"""A round-pen font of one width, for Latin, Greek and Cyrillic. It is measured in dots of the pen."""

import unicodedata
from functools import cache

from ecs_games.components.look import Knot
from ecs_games.frontends.shared.art.curves import flattened
from ecs_games.frontends.shared.art.letters import LOOKALIKES, SHEET
from ecs_games.frontends.shared.columns import SECOND_HALF, is_wide
from ecs_games.scene.shapes.pen import Point

ADVANCE, HEIGHT, LINE = 6, 7, 11
BOX = (-1, -3, 7, 13)
"""Left, top, width and height of all that a letter can cover, from the top-left corner of a capital."""
Stroke = list[Point]

_LETTERS = {line[0]: line[2:] for line in SHEET.strip("\n").split("\n")}
_UNKNOWN = "\ufffd"
_ABOVE = 230
_SMALL_TOP, _LINE_Y = 2, 6
_CURVE_STEPS = 6


def _is_blank(char: str) -> bool:
    return char.isspace() or char == SECOND_HALF or bool(unicodedata.combining(char))


@cache
def lacks(char: str) -> bool:
    """Such a character is left to the system's fonts."""
    if _is_blank(char) or char in _LETTERS:
        return False
    base, *marks = list(unicodedata.normalize("NFKD", char))
    is_known = base.translate(LOOKALIKES) in _LETTERS or base.upper().translate(LOOKALIKES) in _LETTERS
    return not (is_known and all(map(unicodedata.combining, marks)))


@cache
def box_of(char: str) -> tuple[int, int, int, int]:
    """A character that takes two columns has a wider BOX."""
    left, top, width, height = BOX
    return left, top, width + ADVANCE * (lacks(char) and is_wide(char)), height


@cache
def strokes(char: str) -> list[Stroke]:
    """An accented letter is made of its parts, and what the font lacks is an empty box."""
    if _is_blank(char):
        return []
    parts = char if char in _LETTERS else unicodedata.normalize("NFKD", char)
    base = parts[0].translate(LOOKALIKES)
    accents = [each for each in parts[1:] if each in _LETTERS and unicodedata.combining(each)]
    if base == "i" and any(unicodedata.combining(each) == _ABOVE for each in accents):
        base = "ı"
    found = _letter(base)
    for accent in accents:
        is_tall = min(y for stroke in found for _, y in stroke) < 1
        lift = _SMALL_TOP if is_tall and unicodedata.combining(accent) == _ABOVE else 0
        found += [[(x, y - lift) for x, y in stroke] for stroke in _letter(accent)]
    return found


def _letter(char: str) -> list[Stroke]:
    if char in _LETTERS:
        parts = _LETTERS[char].split(" / ")
        return [stroke for part in parts for stroke in (_letter(part) if len(part) == 1 else [_curve(part)])]
    if (capital := char.upper().translate(LOOKALIKES)) in _LETTERS:
        # Most small Cyrillic letters are short capitals.
        squeeze = (_LINE_Y - _SMALL_TOP) / _LINE_Y
        return [[(x, max(_SMALL_TOP + y * squeeze, y)) for x, y in stroke] for stroke in _letter(capital)]
    return _letter(_UNKNOWN)


def _curve(written: str) -> Stroke:
    points = [(word.lstrip("~").split(","), word.startswith("~")) for word in written.split()]
    return flattened([Knot(float(x), float(y), bends) for (x, y), bends in points], _CURVE_STEPS)
