"""A Scene: everything to be drawn, in terms that know no window, terminal or file."""

from dataclasses import dataclass
from typing import NamedTuple

from ecs_games.components import STILL, Cell, Direction, Drawing

# The bit for each neighbour in Art.joins.
NEIGHBOURS = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))
LINK = "link"
LINK_STEPS = 16


class Art(NamedTuple):
    """One picture. Equal ones look the same, so a back end can cache by it.

    Beside the shapes that games name there is LINK: a band from the middle of a cell toward `facing`,
    whose length is `frame` out of LINK_STEPS.
    """

    shape: str
    color: str
    size: float = 1.0
    facing: Direction = STILL
    frame: int = 0
    joins: int = 0
    drawing: Drawing | None = None


class Sprite(NamedTuple):
    """A picture centred on a cell. Fractions are progress between cells."""

    x: float
    y: float
    layer: int
    art: Art
    entity: int = 0
    eases: bool = False
    """It moves by whole cells, and a front end may draw it on its way."""
    cell: Cell | None = None
    """The cell that a mover counts as being in, for a back end that cannot draw between cells."""


class Gauge(NamedTuple):
    """One item of the HUD: words, a row of icons, or small pictures made of sprites."""

    label: str
    text: str = ""
    icons: tuple[Art, ...] = ()
    figures: tuple[tuple[Sprite, ...], ...] = ()
    slots: int = 0
    """The room kept for figures, so that the layout stays put as they come and go."""


class Patch(NamedTuple):
    """Part of a dense grid: rows of `stride` bits, lowest first, whose first bit is the cell (x, y)."""

    x: int
    y: int
    stride: int
    bits: int
    color: str


class Viewport(NamedTuple):
    """The cells to show of a dense grid, which may reach beyond the board."""

    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True, slots=True)
class Scene:
    width: int
    height: int
    rows: tuple[tuple[Sprite, ...], ...]
    """What lies still, row by row. A row is the same object from scene to scene until it changes."""
    moving: tuple[Sprite, ...]
    gauges: tuple[Gauge, ...] = ()
    banner: str = ""
    banner_row: float | None = None
    grid: bool = False
    """Show the lines between cells."""
    patches: tuple[Patch, ...] = ()

    def sprites(self) -> list[Sprite]:
        """Everything, bottom layer first."""
        return sorted((*(s for row in self.rows for s in row), *self.moving), key=lambda sprite: sprite.layer)
