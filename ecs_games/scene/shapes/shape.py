"""A Shape: a function that paints a picture, with when and how to show it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypedDict, Unpack, get_args, overload

from ecs_games.components import RIGHT, STILL, Direction
from ecs_games.core.pack import Pack, Part

GlyphStyle = Literal["ink", "solid", "ground"]
Painter = Callable[[Any, Any], None]
"""It takes a Pen and a Pose."""


@dataclass(frozen=True, eq=False)
class Shape(Part):
    sort = "shape"
    ground: bool = False
    """It lies under all else."""
    joins: bool = False
    """It is drawn as one piece with the same shape in neighbouring cells. `pose.joins` says which."""
    turns: bool = False
    """It is painted for each `pose.facing`."""
    rotated: bool = False
    """It is painted facing right, and the picture is turned."""
    at_rest: Direction = RIGHT
    """The way that a rotated shape faces when it has no heading."""
    frames: int = 1
    rate: float = 6.0
    """Frames a second."""
    loops: bool = True
    only_moving: bool = False
    """It is animated only while it moves."""
    span: int = 1
    """How many cells wide and tall the pen can paint."""
    resizes: bool = True
    """It follows the look's size."""
    glyph: str | Mapping[Direction, str] | None = None
    """Two characters for the terminal, or two for each facing. With "" the terminal leaves it out."""
    style: GlyphStyle = "ink"
    """`solid` is dark text on the shape's colour, and `ground` tints whatever is drawn over it."""
    keeps_color: bool = False
    """The light theme does not darken it, as it does other pale shapes."""
    nameable: bool = True
    """A game's looks may name it."""
    one_piece: bool = False
    """It is stretched over a collider's footprint, and not drawn in each of its cells."""

    def __post_init__(self) -> None:
        glyphs = self.glyph.values() if isinstance(self.glyph, Mapping) else [self.glyph or ""]
        demands = {
            "frames must be a whole number, 1 or more": type(self.frames) is int and self.frames >= 1,
            "rate must be above 0 and at most 1000": 0 < self.rate <= 1000,
            "span must be a whole number from 1 to 8": type(self.span) is int and 1 <= self.span <= 8,
            'a glyph must be one or two characters, as in glyph="<>"': all(
                isinstance(each, str) and len(each) <= 2 for each in glyphs
            ),
            'style must be "ink", "solid" or "ground"': self.style in get_args(GlyphStyle),
        }
        for demand, is_met in demands.items():
            if not is_met:
                raise ValueError(f"in the shape {self.name}, {demand}")

    def glyph_facing(self, facing: Direction) -> str:
        """Where it has no glyph for that way, its glyph for STILL, or else the start of its name."""
        glyph = self.glyph.get(facing, self.glyph.get(STILL)) if isinstance(self.glyph, Mapping) else self.glyph
        return self.name[:2].capitalize() if glyph is None else glyph


class _Options(TypedDict, total=False):
    ground: bool
    joins: bool
    turns: bool
    rotated: bool
    at_rest: Direction
    frames: int
    rate: float
    loops: bool
    only_moving: bool
    span: int
    resizes: bool
    glyph: str | Mapping[Direction, str]
    style: GlyphStyle
    keeps_color: bool
    nameable: bool
    one_piece: bool


@overload
def shape(painter: Painter, /) -> Shape: ...
@overload
def shape(**options: Unpack[_Options]) -> Callable[[Painter], Shape]: ...
def shape(painter: Painter | None = None, /, **options: Unpack[_Options]) -> Shape | Callable[[Painter], Shape]:
    """Declare a shape that looks can name: a function that takes a Pen and a Pose.

    [Drawing](drawing.md#a-shape-of-your-own) lists its keywords.
    """
    if painter is not None and not callable(painter):
        raise TypeError("a shape takes its name from its function; write @shape, or @shape(frames=2)")
    if unknown := options.keys() - _Options.__annotations__.keys():
        raise TypeError(f"@shape has no {min(unknown)}; it takes {', '.join(_Options.__annotations__)}")

    def declare(function: Painter) -> Shape:
        return Shape(function.__name__, function, **options)

    return declare(painter) if painter else declare


def nameable_shapes(pack: Pack) -> dict[str, Shape]:
    return {name: each for name, each in pack.named(Shape).items() if each.nameable}
