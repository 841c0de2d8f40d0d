"""A Scene: everything to be drawn, in terms that know no window, terminal or file."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ecs_games.components import STILL, Cell, Direction, Drawing
from ecs_games.scene.camera.view import View
from ecs_games.scene.shapes.shape import Shape

# The bit for each neighbour in Pose.joins.
NEIGHBOURS = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))


def without_loose_corners(joins: int) -> int:
    """A corner shows only between two joined sides. That leaves 47 different pictures in place of 256."""
    sides = joins & 0b1111
    return joins & (sides | (sides & (sides >> 1 | sides << 3)) << 4)


class Pose(NamedTuple):
    """Which picture of a shape to paint. Equal poses look the same, so a front end can cache by them."""

    shape: str
    drawing: Shape | Drawing
    """What the name `shape` means in this game."""
    color: str
    size: float = 1.0
    """The look's size, in cells."""
    facing: Direction = STILL
    """The direction that it faces."""
    frame: int = 0
    """The frame of its animation, from 0."""
    joins: int = 0
    """Bits 0 to 3 are set where the same shape is above, right, below and left."""
    text: str = ""
    """The words of a `label`, drawn over it in `ink`."""
    ink: str | None = None
    scale: float = 1.0
    """How far the whole picture has grown or shrunk, in an animation."""
    dim: bool = False
    """It is remembered, and not in sight."""
    height: float = 0.0
    """If this is set, the picture fits a box that is `size` wide and so many cells high."""
    stands: bool = False
    """It rests on the bottom of that box."""

    @classmethod
    def of(
        cls, shape: Shape, color: str, size: float = 1.0, facing: Direction = STILL, frame: int = 0
    ) -> "Pose":
        return cls(shape.name, shape, color, size, facing, frame)


class Sprite(NamedTuple):
    """A picture centred on a cell. Fractions are progress between cells."""

    x: float
    y: float
    layer: int
    art: Pose
    entity: int = 0
    cell: Cell | None = None
    """The cell that a mover counts as being in, for a front end that cannot draw between cells."""
    angle: float | None = None
    """Degrees clockwise, for one that turns freely. One picture serves for every angle."""


Row = tuple[Sprite, ...]


class Gauge(NamedTuple):
    """One item of the HUD: a heading, and the text, icons, figures or bar under it."""

    label: str
    text: str = ""
    icons: tuple[Pose, ...] = ()
    figures: tuple[tuple[Sprite, ...], ...] = ()
    slots: int = 0
    """The room kept for figures, so that the layout stays put as they come and go."""
    bar: tuple[int, int, str] | None = None
    """A value, the value that fills the bar, and its colour."""


class Speech(NamedTuple):
    """One page of what `tell` says."""

    text: str
    page: int = 1
    pages: int = 1
    player_rows: tuple[int, ...] = ()
    """The rows of the board that its box should keep clear of."""


class Log(NamedTuple):
    """The newest entries of the message log, oldest first, and the rows that are kept for them."""

    entries: tuple[str, ...] = ()
    rows: int = 0


_NO_LOG = Log()


class Patch(NamedTuple):
    """Part of a dense grid: rows of `stride` bits, lowest first, whose first bit is the cell (x, y)."""

    x: int
    y: int
    stride: int
    bits: int
    color: str

    def cells(self) -> Iterator[Cell]:
        return ((self.x + 1 + x, self.y + 1 + y) for x, y in cells_in(self.bits, self.stride))


def cells_in(bits: int, stride: int) -> Iterator[Cell]:
    """The set bits of a dense grid, counted from the first cell inside its border of one."""
    digits = f"{bits:b}"[::-1]
    at = digits.find("1")
    while at >= 0:
        yield at % stride - 1, at // stride - 1
        at = digits.find("1", at + 1)


class Rectangle(NamedTuple):
    """Like all that a Canvas draws, it is measured in cells from the board's top-left corner."""

    left: float
    top: float
    width: float
    height: float
    color: str


class Segment(NamedTuple):
    x1: float
    y1: float
    x2: float
    y2: float
    color: str
    width: float


class Circle(NamedTuple):
    x: float
    y: float
    radius: float
    color: str


class Label(NamedTuple):
    """One line of text, centred on (x, y), with capitals about `size` tall."""

    x: float
    y: float
    text: str
    color: str
    size: float


Overlay = Rectangle | Segment | Circle | Label


@dataclass(frozen=True, slots=True)
class Scene:
    width: int
    height: int
    rows: tuple[Row, ...]
    """The static sprites, row by row. A row is the same object from scene to scene until it changes."""
    moving: tuple[Sprite, ...]
    gauges: tuple[Gauge, ...] = ()
    banner: str = ""
    banner_row: float | None = None
    grid: bool = False
    """Show the lines between cells."""
    patches: tuple[Patch, ...] = ()
    overlays: tuple[Overlay, ...] = ()
    """What RENDER systems have drawn. It lies over all the sprites, the first lowest."""
    origin: Cell = (0, 0)
    """The cell of the board that is at the top left, where the scene is a panned view of it."""
    chequered: bool = False
    tabletop: bool = False
    """It is a board or puzzle game, so its cells are drawn large and its result does not cover them."""
    speech: Speech | None = None
    log: Log = _NO_LOG
    view: View | None = None
    """The part of the board to show, if not all. Sprites that are far from it may have been left out."""
    headroom: int = 0
    """Rows above the board in which sprites show, where a front end has the space."""
    dark: bool = False
    """Only what the players have seen is in it. The rest is darkness, in the light theme too."""

    @property
    def shown(self) -> View:
        return self.view or View(0, 0, self.width, self.height)

    @property
    def row_of_banner(self) -> float | None:
        """The game's own choice of row, unless that is out of view."""
        row, view = self.banner_row, self.view
        return row if row is None or view is None or view.top <= row <= view.top + view.height - 1 else None

    def sprites(self) -> list[Sprite]:
        """Everything, bottom layer first."""
        return sorted((*(s for row in self.rows for s in row), *self.moving), key=lambda sprite: sprite.layer)
