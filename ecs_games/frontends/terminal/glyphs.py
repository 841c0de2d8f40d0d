"""Two characters for each shape. A cell is two columns wide, so that it looks square."""

from collections import Counter
from functools import lru_cache
from typing import Literal, NamedTuple

from ecs_games.components import DOWN, LEFT, RIGHT, UP
from ecs_games.scene.scene import Pose


class Glyph(NamedTuple):
    text: str
    style: Literal["ink", "solid", "ground"] = "ink"
    """`solid` is dark text on the shape's colour, and `ground` tints whatever is drawn over it."""


GLYPHS = {
    "block": Glyph("[]", "solid"),
    "wall": Glyph("██"),
    "maze": Glyph("██"),
    "brick": Glyph("┴┬", "solid"),
    "box": Glyph("><", "solid"),
    "flash": Glyph("==", "solid"),
    "cloth": Glyph("  ", "ground"),
    "seam": Glyph("::", "solid"),
    "log": Glyph("==", "solid"),
    "outline": Glyph("::"),
    "tile": Glyph("  ", "ground"),
    "grass": Glyph(" ,", "ground"),
    "road": Glyph("  ", "ground"),
    "water": Glyph("~ ", "ground"),
    "dirt": Glyph("░░", "ground"),
    "bar": Glyph("──"),
    "dot": Glyph(" ·"),
    "circle": Glyph(" ●"),
    "ring": Glyph("()", "ground"),
    "diamond": Glyph("<>"),
    "star": Glyph(" *"),
    "heart": Glyph("<3"),
    "key": Glyph("o┐"),
    "flag": Glyph("|>"),
    "apple": Glyph("()", "solid"),
    "rock": Glyph("{}", "solid"),
    "bomb": Glyph("●'"),
    "flame": Glyph("**", "solid"),
    "arrow": Glyph("/\\"),
    "bolt": Glyph("| "),
    "face": Glyph(":)", "solid"),
    "chomper": Glyph(" <", "solid"),
    "wilting": Glyph("xx"),
    "ghost": Glyph("oo", "solid"),
    "scared": Glyph("~~", "solid"),
    "eyes": Glyph("oo"),
    "snake_head": Glyph("••", "solid"),
    "snake": Glyph("  ", "solid"),
}
_TURNED = {
    "chomper": {LEFT: "> ", UP: "\\/", DOWN: "/\\"},
    "arrow": {LEFT: "<-", RIGHT: "->", DOWN: "\\/"},
    "bolt": {LEFT: "──", RIGHT: "──"},
    "snake_head": {LEFT: ": ", RIGHT: " :"},
}
ASCII = str.maketrans("█▀▄┴┬░─│·●•┐┌└┘", '#"_##:-|.Oo++++')


@lru_cache(maxsize=1024)
def glyph_of(art: Pose) -> tuple[Glyph, str]:
    """Its glyph and colour. A game's own drawing is the start of its name, on its commonest colour."""
    drawing = art.drawing
    if drawing is None:
        glyph = GLYPHS.get(art.shape, GLYPHS["block"])
        return glyph._replace(text=_TURNED.get(art.shape, {}).get(art.facing, glyph.text)), art.color
    pixels = Counter(char for frame in drawing.pixels[:1] for row in frame for char in row if char != ".")
    color = drawing.colors.get(pixels.most_common(1)[0][0], art.color) if pixels else art.color
    return Glyph(art.shape.rpartition("/")[2][:2].capitalize().ljust(2), "solid"), color
