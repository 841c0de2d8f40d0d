"""A Frame: a screen laid out in pixels, as lists of pictures to paste."""

import math
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from ecs_games.components import Cell
from ecs_games.frontends.shared.art import font
from ecs_games.frontends.shared.art.sources import Corner, Figure, Letter, Source, side_of
from ecs_games.frontends.shared.columns import spread
from ecs_games.frontends.shared.theme import Theme
from ecs_games.scene.colors import WHITE, Rgb
from ecs_games.scene.scene import Pose, Scene
from ecs_games.shell.screen import Pointer, PointerKind

_LARGEST_LETTER = 24


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def within(self, area: "Rect") -> "Rect | None":
        """The part of it that lies in the area, if there is any."""
        x, y = max(self.x, area.x), max(self.y, area.y)
        width, height = min(self.right, area.right) - x, min(self.bottom, area.bottom) - y
        return Rect(x, y, width, height) if width > 0 and height > 0 else None

    def grown(self, margin: int) -> "Rect":
        return Rect(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)


class Quad(NamedTuple):
    """A picture stretched over a rectangle and tinted."""

    source: Source | str
    """A character is that letter."""
    rect: Rect
    tint: Rgb = WHITE
    alpha: int = 255
    angle: float = 0.0
    """Degrees clockwise about its middle. Only a solid rectangle may be turned."""

    @property
    def picture(self) -> Source:
        if isinstance(self.source, str):
            return Letter(self.source, min(self.rect.height / font.BOX[3], _LARGEST_LETTER))
        return self.source


class Clipped(NamedTuple):
    """Quads, of which only what lies inside the rectangle shows."""

    rect: Rect
    quads: list[Quad]


class BoardView(NamedTuple):
    scene: Scene
    rect: Rect
    cell: float

    @property
    def corner(self) -> tuple[int, int]:
        """The pixel of the board's top-left corner, which is outside `rect` once it has scrolled."""
        if (view := self.scene.view) is None:
            return self.rect.x, self.rect.y
        dx, dy = math.floor(view.left * self.cell + 0.5), math.floor(view.top * self.cell + 0.5)
        return self.rect.x - dx, self.rect.y - dy

    def point(self, x: float, y: float) -> tuple[int, int]:
        """The pixel in the middle of a cell."""
        left, top = self.corner
        return round(left + (x + 0.5) * self.cell), round(top + (y + 0.5) * self.cell)

    def pixel(self, x: float, y: float) -> tuple[float, float]:
        """Where a point of the board is. The cell (x, y) spans from x to x + 1."""
        (left, top), corner = self.scene.origin, self.corner
        return corner[0] + (x - left) * self.cell, corner[1] + (y - top) * self.cell


@dataclass(slots=True)
class Frame:
    width: int
    height: int
    theme: Theme
    finger: int = 0
    layers: list[list[Quad] | BoardView | Clipped] = field(default_factory=list)
    """Bottom first."""
    board: BoardView | None = None
    shaken: BoardView | None = None
    """The board as it is drawn. The pointer goes by `board`, which holds still."""
    items: list[tuple[Rect, int]] = field(default_factory=list)
    tracks: tuple[Rect, ...] = ()
    """Those of a menu's sliders and selectors."""
    middle: int | None = None

    def pointer(self, kind: PointerKind, x: float, y: float, ratio: float = 1.0) -> Pointer:
        """An event at this point, with what lies under it. The point is in window units of `ratio` pixels."""
        at = x * ratio, y * ratio
        return Pointer(
            kind,
            x,
            y,
            self.cell_at(*at),
            self.item_at(*at),
            spot=self.spot_at(*at),
            nearest=self.cell_nearest(*at),
            along=self._along(*at),
            middle=self.middle,
        )

    def _along(self, x: float, y: float) -> float | None:
        def distance(track: Rect) -> float:
            return max(track.x - x, x - track.right, 0) + 4 * max(track.y - y, y - track.bottom, 0)

        track = min(self.tracks, key=distance, default=None)
        return track and (x - track.x) / track.width

    def cell_at(self, x: float, y: float) -> Cell | None:
        spot = self.spot_at(x, y)
        if self.board is None or spot is None:
            return None
        scene = self.board.scene
        column, row = scene.shown.cell_at(spot)
        # In the dark, the view goes past the edges of the board.
        is_outside = scene.dark and not (0 <= column < scene.width and 0 <= row < scene.height)
        return None if is_outside else (column, row)

    def cell_nearest(self, x: float, y: float) -> Cell | None:
        rect = self.board.rect if self.board else Rect(0, 0, 1, 1)
        return self.cell_at(min(max(x, rect.x), rect.right - 1), min(max(y, rect.y), rect.bottom - 1))

    def spot_at(self, x: float, y: float) -> tuple[float, float] | None:
        """How many cells a pixel is from the corner of the view."""
        board = self.board
        if board is None or not board.rect.holds(x, y):
            return None
        return (x - board.rect.x) / board.cell, (y - board.rect.y) / board.cell

    def item_at(self, x: float, y: float) -> int | None:
        return next((index for rect, index in self.items if rect.holds(x, y)), None)


def corner_of_sprite(position: float, cell: float, side: int) -> int:
    """Where a picture begins, along one axis, when it is centred on this position of the board."""
    # This is a quick floor: `int` rounds towards zero, so the number is first made positive.
    return int(position * cell + 0.5 + 1024) - 1024 + (max(int(cell), 1) - side) // 2


def figure(art: Pose, x: int, y: int, cell: int, theme: Theme) -> Quad:
    """A pose, in the cell whose top-left pixel is given."""
    side = side_of(art, cell)
    return Quad(Figure(art, cell, theme), Rect(x + (cell - side) // 2, y + (cell - side) // 2, side, side))


def text_width(words: str, scale: float) -> int:
    return round(max(len(spread(words)) * font.ADVANCE - 1, 0) * scale)


def letter(char: str, x: int, y: int, scale: float, color: Rgb) -> Quad:
    """(x, y) is the top-left corner of a capital."""
    # Its picture is a whole number of pixels high, and the rest follows from that.
    scale = round(scale * font.BOX[3]) / font.BOX[3]
    left, top, width, height = (round(part * scale) for part in font.box_of(char))
    return Quad(char, Rect(x + left, y + top, width, height), color)


@lru_cache(maxsize=512)
def text(words: str, x: int, y: int, scale: float, color: Rgb, align: float = 0.0) -> tuple[Quad, ...]:
    """`align` is 0 for text that begins at x, 0.5 for centred, and 1 for text that ends there."""
    left = x - round(text_width(words, scale) * align)
    return tuple(
        letter(char, left + round(at * font.ADVANCE * scale), y, scale, color)
        for at, char in enumerate(spread(words))
        if char != " "
    )


@lru_cache(maxsize=128)
def rounded(rect: Rect, radius: int, color: Rgb, alpha: int = 255) -> tuple[Quad, ...]:
    x, y, width, height = rect
    r = min(radius, width // 2, height // 2)
    far_x, far_y = rect.right - r, rect.bottom - r
    spots = ((x, y), (far_x, y), (far_x, far_y), (x, far_y))
    parts: list[tuple[Source, Rect]] = [(Corner(r, at), Rect(*spot, r, r)) for at, spot in enumerate(spots)]
    parts += [(None, Rect(x + r, top, width - 2 * r, r)) for top in (y, far_y)]
    parts.append((None, Rect(x, y + r, width, height - 2 * r)))
    return tuple(
        Quad(source, part, color, alpha) for source, part in parts if part.width > 0 and part.height > 0
    )


def card(rect: Rect, unit: int, fill: Rgb, theme: Theme) -> tuple[Quad, ...]:
    """A rounded rectangle with a thin edge."""
    edge = max(unit // 2, 1)
    return rounded(rect.grown(edge), 3 * unit + edge, theme.edge) + rounded(rect, 3 * unit, fill)
