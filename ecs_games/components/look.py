"""How an entity is drawn."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import wraps
from typing import Annotated, Any, NamedTuple

from ecs_games.components.declare import component, resource
from ecs_games.components.description import describe
from ecs_games.components.values import (
    Between,
    Color,
    Direction,
    GaugeName,
    ShapeName,
    State,
    Wording,
    color_name,
)
from ecs_games.components.words import Bar


@component(frozen=True, cosmetic=True)
class Look:
    """How the entity is drawn."""

    shape: ShapeName = "block"
    """A built-in shape, a name from the game's `[art]`, or a PNG file beside the game file."""
    color: Color = "white"
    """A colour's name, or `#rrggbb`."""
    size: Annotated[float, Between(0.05, 8)] | None = field(
        default=None, metadata={"fallback": "size_in_cells"}
    )
    """In cells. By default it is one cell, or as large as its `body`."""
    layer: Annotated[int, Between(0, 9)] | None = None
    """Higher layers are drawn on top. By default ground is 1, things are 3 and movers are 5."""
    blink: Annotated[float, Between(0, 30)] = 0.0
    """Blinks a second."""
    ink: Color | None = None
    """The colour of its `label`. By default, one that stands out."""
    angle: float = field(default=0.0, metadata={"named_only": True})
    """How far the picture is turned, in degrees clockwise."""
    written: tuple[str, ...] | None = field(
        default=None, kw_only=True, compare=False, repr=False, metadata={"state": True}
    )
    """The fields that it was made with, which are all that it changes in a look beneath it. None is all."""

    def __post_init__(self) -> None:
        if not isinstance(self.color, str):
            object.__setattr__(self, "color", color_name(self.color))

    @property
    def size_in_cells(self) -> float:
        return 1.0 if self.size is None else self.size

    def over(self, beneath: "Look") -> "Look":
        """The other look, changed by what this one sets."""
        if self.written is None:
            return self
        written = None if beneath.written is None else beneath.written + self.written
        return replace(beneath, written=written, **{name: getattr(self, name) for name in self.written})


def _noting_what_is_written(init: Callable[..., None]) -> Callable[..., None]:
    """`Look(color="white")` sets the colour and `Look()` does not, though the two are equal."""
    settings = [each for each in describe(Look).fields if each.is_setting]

    @wraps(init)
    def noting(look: Look, *values: Any, written: tuple[str, ...] | None = None, **named: Any) -> None:
        init(look, *values, **named)
        given = [*(each.name for each in settings[: len(values)]), *named] if written is None else written
        names = (
            each.name for each in settings if each.name in given or getattr(look, each.name) != each.default
        )
        object.__setattr__(look, "written", tuple(names))

    return noting


Look.__init__ = _noting_what_is_written(Look.__init__)  # type: ignore[method-assign]


@component(frozen=True, cosmetic=True)
class Looks:
    """Other looks, for the states that the entity can be in."""

    when: dict[State, Look | dict[int, Look]] = field(default_factory=dict)
    """Each key is a component or tag that it may have, a kind that it may stand on, or a condition.

    Every entry that applies changes only what it sets, and the earlier wins a conflict. A field's name takes a
    table of looks, each for its number and above, as in `n = { 2 = "tan", 8 = "orange" }`.
    """

    def over(self, beneath: "Looks") -> "Looks":
        """These entries, and then the other's. Two looks for one state are combined."""
        when = dict(self.when)
        for state, lower in beneath.when.items():
            upper = when.setdefault(state, lower)
            if isinstance(upper, Look) and isinstance(lower, Look):
                when[state] = upper.over(lower)
        return Looks(when)


@component(frozen=True, cosmetic=True)
class Label:
    """Text that is drawn on the entity."""

    text: Wording = ""
    """`{n}` stands for its field `n`, or a variable, or any expression."""


@component(cosmetic=True)
class Hidden:
    """Not drawn."""


@component(cosmetic=True)
class Tumbling:
    """Drawn turning over and over, if its shape has a facing."""


class Knot(NamedTuple):
    x: float
    y: float
    bends: bool = False
    """A curve bends towards it, and does not pass through it."""


class Stroke(NamedTuple):
    """One mark of a drawing's `paint`."""

    tool: str
    color: str
    """`#` is the look's."""
    shade: float
    """How far it is mixed with white, or below zero with black."""
    opacity: float
    knots: tuple[Knot, ...]
    sizes: tuple[float, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Drawing:
    """A game's own picture: paint, pixel art, or a PNG file."""

    frames: int
    rate: float
    faces: Direction | None
    pixels: tuple[tuple[str, ...], ...] = ()
    colors: dict[str, str] = field(default_factory=dict)
    png: bytes = b""
    glyph: str = ""
    joins: bool = False
    strokes: tuple[tuple[Stroke, ...], ...] = ()
    across: float = 20.0


@resource(frozen=True, cosmetic=True)
class Gallery:
    """The game's drawings and sounds, by name."""

    drawings: dict[str, Drawing] = field(default_factory=dict)
    sounds: dict[str, bytes] = field(default_factory=dict)


@resource(frozen=True, cosmetic=True)
class Backdrop:
    """A picture that is repeated behind the board."""

    look: Look
    """Its size is that of one copy, in whole cells."""
    scrolls: Annotated[float, Between(0, 1)] = 0.5
    """How fast it scrolls as the camera moves. At 1 it moves with the board, and at 0 it holds still."""


@resource(cosmetic=True)
class Banner:
    """Words shown over the board."""

    text: str = ""
    until: int = 0
    verdict: str = ""
    """The heading for the end of the game."""


@resource(frozen=True, cosmetic=True)
class Hud:
    """What is shown beside the board. A game with no `hud` shows the variables that it uses."""

    show: tuple[GaugeName, ...] = ("score",)
    """Variables, kinds to count, gauges such as `time`, and words such as `"Turn: {turn: RED|BLUE}"`."""
    grid: bool = False
    """Draw faint lines between the cells."""
    chequered: bool = False
    """Shade every other cell."""
    bars: dict[str, Bar] = field(default_factory=dict)
    """A `bar` for each heading, as in `Health = "hero.hp 20 red"`. They come first."""
