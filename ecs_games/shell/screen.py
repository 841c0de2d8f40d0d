"""A Screen: a scene with the words and menus around it. Every front end shows these."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

from ecs_games.components import Cell
from ecs_games.scene.camera.view import View
from ecs_games.scene.scene import Overlay, Pose, Scene, Sprite

Tone = Literal["plain", "dim", "accent", "bad", "warn"]
PointerKind = Literal["press", "drag", "release", "move", "scroll", "cancel"]
"""`cancel` takes back a finger's drag, which has turned out to be part of a pinch."""


class Line(NamedTuple):
    text: str
    tone: Tone = "plain"
    value: str = ""
    """Set against the right edge."""
    rows: int = 1
    """The least that it takes up, so that a panel keeps its size as the words change."""
    hangs: bool = False
    """Its further rows are indented, so that its first word stands out."""


@dataclass(frozen=True)
class Switch:
    value: bool


@dataclass(frozen=True)
class Slider:
    value: int
    least: int
    most: int

    @property
    def share(self) -> float:
        return (self.value - self.least) / (self.most - self.least)

    def at(self, share: float) -> int:
        return self.least + round(min(max(share, 0), 1) * (self.most - self.least))


@dataclass(frozen=True)
class Selector:
    """One of a few names, side by side."""

    names: tuple[str, ...]
    value: int


@dataclass(frozen=True)
class Keys:
    names: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Cover:
    """A game's picture. It is compared as one object, since it is large and is asked about in every frame."""

    sprites: tuple[Sprite, ...]
    overlays: tuple[Overlay, ...]
    bounds: View
    focus: View
    """The part that must show."""
    printed: tuple[bytes, bytes] | None = None
    """In place of sprites, all of `bounds` as a PNG in the dark theme and one in the light."""
    dark: bool = False
    """As for a Scene."""


@dataclass(frozen=True)
class Card:
    """A game on the shelf."""

    heading: str
    """Its group's heading, if it is the first in the group."""
    cover: Cover | None


@dataclass(frozen=True)
class Tile:
    """A level or a mode, in a grid of them."""

    is_done: bool = False


Widget = Switch | Slider | Selector | Keys | Card | Tile


class Item(NamedTuple):
    """Something that can be chosen."""

    label: str
    value: str = ""
    icon: Pose | None = None
    widget: Widget | None = None
    beside: bool = False
    """It shares a row with the item before it."""


def in_rows(items: Sequence[Item]) -> list[range]:
    starts = [at for at, item in enumerate(items) if not (at and item.beside)]
    return [range(*ends) for ends in pairwise([*starts, len(items)])]


class Button(NamedTuple):
    caption: str
    """In a toolbox, six characters at most."""
    icon: Pose | None = None
    chosen: bool = False
    enabled: bool = True


class Panel(NamedTuple):
    title: str = ""
    lines: tuple[Line, ...] = ()
    items: tuple[Item, ...] = ()
    selected: int = 0
    notes: tuple[Line, ...] = ()
    """Lines below the items."""
    place: Literal["over", "side", "below", "clear", "shelf", "title"] = "over"
    """`side` and `clear` are beside the board. Where both do not fit, `clear` shrinks, and never the board."""
    columns: int = 30
    """The width that it would like, in characters."""
    headline: str = ""
    """A few large words under the title."""
    tools: tuple[tuple[Button, ...], ...] = ()
    """Rows of buttons above the lines. A Pointer's `item` counts on through them, after the items."""
    centre: int | None = None
    """The item that a long list is scrolled to, if not the selected one."""

    def row_in_view(self, rows: list[range]) -> int:
        wanted = self.selected if self.centre is None else self.centre
        return next((at for at, row in enumerate(rows) if wanted in row), max(len(rows) - 1, 0))


class Toolbox(NamedTuple):
    """The editor's side of the screen. Its size never depends on its words, so the board holds still.

    A Pointer's `item` counts through the buttons, the brushes and the problems, and then the problems
    again, for a row that scrolls the list to one.
    """

    buttons: tuple[Button, ...]
    brushes: tuple[Button, ...]
    status: Line
    problems: tuple[Line, ...] = ()
    first_problem: int = 0
    """The one that the list begins with. Where not all fit, it goes round, and ends in a row for the rest."""


class Mark(NamedTuple):
    """Something drawn over a cell, to point at it."""

    cell: Cell
    color: str
    style: Literal["box", "cross", "dot", "fill", "tint"] = "box"


class Spark(NamedTuple):
    x: float
    y: float
    size: float
    color: str


class Popup(NamedTuple):
    x: float
    y: float
    text: str


@dataclass(frozen=True, slots=True)
class Screen:
    scene: Scene | None = None
    title: str = ""
    hint: str = ""
    """The line at the bottom: phrases with two spaces between them."""
    panel: Panel | None = None
    marks: tuple[Mark, ...] = ()
    sparks: tuple[Spark, ...] = ()
    popups: tuple[Popup, ...] = ()
    confetti: tuple[Spark, ...] = ()
    """Over everything. Their places are shares of the screen's width and height."""
    shake: tuple[float, float] = (0.0, 0.0)
    marquee: "Screen | None" = None
    """The snake that roams beside the main menu's title."""
    optional_scene: bool = False
    """The scene is only a preview, and may be left out where there is no room."""
    toolbox: Toolbox | None = None


class Pointer(NamedTuple):
    """What a mouse or a finger did, with what lies under it."""

    kind: PointerKind
    x: float = 0.0
    y: float = 0.0
    cell: Cell | None = None
    item: int | None = None
    secondary: bool = False
    """The right button; or for a scroll, downward."""
    ctrl: bool = False
    spot: tuple[float, float] | None = None
    """How many cells it is from the corner of the view. That stays true as the board scrolls under it."""
    nearest: Cell | None = None
    """The cell in view that is nearest to it, even when it is off the board."""
    finger: bool = False
    along: float | None = None
    """How far it is along the nearest slider or selector, from 0 to 1, or beyond either end."""
    middle: int | None = None
    """The item in the middle of what shows of a list."""


def cells_between(start: Cell, end: Cell) -> list[Cell]:
    """A straight line after `start`, up to `end`. It fills in the cells that a quick drag skips."""
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    steps = max(abs(dx), abs(dy), 1)
    return [(x + round(dx * step / steps), y + round(dy * step / steps)) for step in range(1, steps + 1)]
