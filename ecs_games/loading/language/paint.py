"""Read the `paint` of an `[art]`: a smooth drawing, with one mark on each line."""

import re
from collections.abc import Mapping

from ecs_games.components import Drawing
from ecs_games.components.look import Knot, Stroke
from ecs_games.loading.problems import Spot, fault
from ecs_games.scene.colors import is_color

_MOST_FRAMES, _MOST_STROKES = 16, 1000
_NUMBER = r"-?(?:[0-9]{1,3}(?:\.[0-9]{1,6})?|\.[0-9]{1,6})"
_POINT, _SIZE = re.compile(rf"(~?)({_NUMBER}),({_NUMBER})"), re.compile(rf"(?!-){_NUMBER}")
_INK = re.compile(r"(#[0-9a-fA-F]{6}|#|\w+|\.)([+-][0-9]{1,2})?(?:/([0-9]{1,2}))?")
# What may follow the ink, where p is a point, c is one that a curve bends towards, and n is a size.
_TOOLS = {
    "disc": ("pnn?", "an ink, a middle and one or two radii, as in: disc red 0,0 8"),
    "box": ("ppn?", "an ink, two corners and perhaps their radius, as in: box red -8,-4 8,4 2"),
    "fill": ("[pc]{3,}", "an ink and three or more points, as in: fill red -8,8 0,-8 8,8"),
    "line": ("n[pc]{2,}", "an ink, a width and two or more points, as in: line red 2 -8,0 8,0"),
    "use": ("(pn?)?", "a name, and perhaps a place and a scale, as in: use wheel 4,6 0.5"),
}
Frame = tuple[Stroke, ...]


def painted_frames(
    lines: list[tuple[Spot, list[str]]], colors: Mapping[str, str], earlier: Mapping[str, Drawing]
) -> tuple[Frame, ...]:
    """A word such as `0,2|0,3` has a choice for each frame. One with fewer choices repeats them."""
    marks = [(spot, [word.split("|") for word in words]) for spot, words in lines if words[0] != "#"]
    count = 1
    for spot, words in marks:
        used = [len(earlier[name].strokes) for name in _used(words) if name in earlier]
        if (count := max(count, *map(len, words), *used)) > _MOST_FRAMES:
            raise fault(spot, f"paint has at most {_MOST_FRAMES} frames; take some out", "over-limit")
    frames = []
    for frame in range(count):
        strokes: list[Stroke] = []
        for spot, words in marks:
            strokes += _mark(spot, [word[frame % len(word)] for word in words], frame, colors, earlier)
            if len(strokes) > _MOST_STROKES:
                raise fault(spot, f"paint has at most {_MOST_STROKES} marks; use a PNG for more", "over-limit")
        frames.append(tuple(strokes))
    return tuple(frames)


def _used(words: list[list[str]]) -> list[str]:
    return [name for at, word in enumerate(words[1:3]) if words[at] == ["use"] for name in word]


def _mark(
    spot: Spot, words: list[str], frame: int, colors: Mapping[str, str], earlier: Mapping[str, Drawing]
) -> list[Stroke]:
    if words[0] == "both" and words[1:2] not in ([], ["both"]):
        return [each for stroke in _mark(spot, words[1:], frame, colors, earlier) for each in _mirrored(stroke)]
    tool, *rest = words
    if tool not in _TOOLS:
        raise fault(spot, f'"{tool}" is not a mark; begin the line with one of {", ".join(_TOOLS)}')
    form, wanted = _TOOLS[tool]
    written, knots, sizes = "", [], []
    for word in rest[1:]:
        if point := _POINT.fullmatch(word):
            written += "c" if point[1] else "p"
            knots.append(Knot(float(point[2]), float(point[3]), bool(point[1])))
        elif _SIZE.fullmatch(word):
            written += "n"
            sizes.append(float(word))
        else:
            raise fault(spot, f'"{word}" is neither a point nor a size, up to 999; {tool} takes {wanted}')
    if not rest or not re.fullmatch(form, written):
        raise fault(spot, f"{tool} takes {wanted}")
    if tool != "use":
        return [Stroke(tool, *_ink(spot, rest[0], colors), tuple(knots), tuple(sizes))]
    if rest[0] not in earlier or not (frames := earlier[rest[0]].strokes):
        raise fault(spot, f'there is no paint called "{rest[0]}" before this; put that art first')
    place, scale = knots[0] if knots else Knot(0, 0), sizes[0] if sizes else 1
    strokes = [_moved(stroke, place, scale) for stroke in frames[frame % len(frames)]]
    if any(abs(part) >= 1000 for stroke in strokes for each in (stroke.sizes, *stroke.knots) for part in each):
        raise fault(spot, f'"{rest[0]}" would reach past 999; use a smaller scale', "over-limit")
    return strokes


def _ink(spot: Spot, word: str, colors: Mapping[str, str]) -> tuple[str, float, float]:
    if word == ".":
        return "black", 0, 0
    ink = _INK.fullmatch({"+": "#+45", "-": "#-40"}.get(word, word))
    if not ink or not ((color := colors.get(ink[1], ink[1])) == "#" or is_color(color)):
        raise fault(spot, f'"{word}" is not an ink; write # or a colour, and perhaps +20, -20 or /50 after it')
    return color, int(ink[2] or 0) / 100, int(ink[3] or 100) / 100


def _moved(stroke: Stroke, place: Knot, scale: float) -> Stroke:
    knots = tuple(Knot(place.x + x * scale, place.y + y * scale, bends) for x, y, bends in stroke.knots)
    return stroke._replace(knots=knots, sizes=tuple(size * scale for size in stroke.sizes))


def _mirrored(stroke: Stroke) -> list[Stroke]:
    """Half an outline, from the middle line and back to it, becomes a whole one with no seam."""
    other = tuple(Knot(-x, y, bends) for x, y, bends in stroke.knots)
    if stroke.tool == "fill" and other[0].x == other[-1].x == 0:
        return [stroke._replace(knots=stroke.knots + other[-2:0:-1])]
    return [stroke, stroke._replace(knots=other)]
