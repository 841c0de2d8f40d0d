"""Two characters for each shape. A cell is two columns wide, so that it looks square."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from ecs_games.board.angles import COMPASS_ROSE
from ecs_games.components import STILL
from ecs_games.frontends.shared.columns import start_of
from ecs_games.scene.scene import Pose
from ecs_games.scene.shapes.shape import GlyphStyle, Shape


class Glyph(NamedTuple):
    text: str
    style: GlyphStyle


ASCII = str.maketrans("█▀▄┴┬░─│·●•┐┌└┘■▲▼◆…▁▂▃▅▆▇↑↗→↘↓↙←↖", '#"_##:-|.Oo++++#^v%~123567^/>\\v/<\\')


@lru_cache(maxsize=1024)
def glyph_of(art: Pose) -> tuple[Glyph, str]:
    """Its glyph and colour. A game's own drawing is the start of its name, on its commonest colour."""
    drawing = art.drawing
    if isinstance(drawing, Shape):
        text = drawing.glyph_facing(art.facing)
        return Glyph(text and _two_columns(text), drawing.style), art.color
    pixels = Counter(char for frame in drawing.pixels[:1] for row in frame for char in row if char != ".")
    color = drawing.colors.get(pixels.most_common(1)[0][0], art.color) if pixels else art.color
    if inks := Counter(
        stroke.color for frame in drawing.strokes[:1] for stroke in frame if stroke.opacity == 1
    ):
        color = art.color if "#" in inks else inks.most_common(1)[0][0]
    if drawing.glyph:
        return Glyph(_two_columns(drawing.glyph), "ink"), art.color
    if not (name := art.shape.rpartition("/")[2]):
        # A map's scenery has no name, and only colours the floor.
        return Glyph("", "ground" if pixels else "ink"), color
    return Glyph(_two_columns(name.capitalize()), "solid"), color


def turned(art: Pose, degrees: float) -> Pose:
    """A glyph cannot be turned, but a shape may have one for the way that it then points."""
    facing = art.facing
    if facing == STILL and isinstance(art.drawing, Shape) and art.drawing.rotated:
        facing = art.drawing.at_rest
    if facing == STILL:
        return art
    return art._replace(facing=COMPASS_ROSE[(COMPASS_ROSE.index(facing) + 2 * round(degrees / 90)) % 8])


def _two_columns(text: str) -> str:
    return start_of(text, 2).ljust(2)
