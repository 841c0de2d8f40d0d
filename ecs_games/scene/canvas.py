"""The Canvas, on which RENDER systems draw a frame."""

import math
from collections.abc import Callable, Sequence
from numbers import Real
from typing import NamedTuple

from ecs_games.board.hitboxes import box_of
from ecs_games.components import STILL, Attached, Direction, Look, Position, Velocity
from ecs_games.components.values import color_name
from ecs_games.core.checks.arguments import check_color
from ecs_games.core.world import World, check_look
from ecs_games.scene.animation.easing import Easing
from ecs_games.scene.animation.interpolation import shift_of
from ecs_games.scene.camera.culling import in_view
from ecs_games.scene.camera.view import View
from ecs_games.scene.hooks import Fidgets
from ecs_games.scene.poses import pose_of
from ecs_games.scene.scene import Circle, Label, Overlay, Patch, Rectangle, Row, Segment, Sprite
from ecs_games.scene.scenery import Scenery

Color = str | Sequence[int]
_TOP_LAYER, _LINE_SPACING = 9, 1.5
_SIZE_STEPS, _LARGEST_SIZE = 32, 8


class Placement(NamedTuple):
    x: float
    y: float
    shift: tuple[float, float] = (0.0, 0.0)
    """How far its own motion has taken it from the middle of its cell."""
    facing: Direction | None = None


class Canvas:
    """What a RENDER system draws on.

    Everything is measured in cells: the cell (x, y) reaches from x to x + 1, and from y to y + 1.
    """

    def __init__(
        self,
        world: World,
        seconds: float | None = None,
        easing: Easing | None = None,
        aim: "Callable[[Canvas], View | None] | None" = None,
    ) -> None:
        self.world = world
        self.seconds = world.tick / 60 if seconds is None else seconds
        """The time, for animations."""
        self.overlays: list[Overlay] = []
        """The rectangles, lines, circles and text drawn so far. They lie over all sprites, in this order."""
        self.sprites: list[Sprite] = []
        """The sprites drawn so far."""
        self.rows: tuple[Row, ...] = ()
        """The sprites of static entities."""
        self.patches: list[Patch] = []
        self.banner_row: float | None = None
        """Set this to choose the row of READY! and of `say`. By default they go where they hide the least."""
        self.headroom = 0
        """Set this to show that many rows above the board, as Tetris does."""
        self._easing, self._placements = easing, dict[int, Placement]()
        self.ticks_behind = easing.ticks_behind if easing else 0.0
        self._scenery = world.cache.get(Scenery)
        self.view = aim(self) if aim else None
        """The part of the board that is shown, or None for all of it."""
        self._nearby = in_view(world, self.view) if easing else None
        # The camera was aimed before it was known which entities are dynamic.
        self._placements.clear()

    def nearby(self) -> tuple[tuple[Row, ...], list[int]]:
        """In and around the view: the rows of static sprites, and the dynamic entities."""
        return self._nearby or in_view(self.world, self.view)

    def where(self, entity: int) -> tuple[float, float]:
        """The top-left corner of an entity as it is drawn, which may be between cells."""
        return self.placement(entity)[:2]

    def rect(self, left: float, top: float, width: float, height: float, color: Color = "white") -> None:
        """A filled rectangle."""
        self.overlays.append(Rectangle._make((*_numbers(left, top, width, height), _ink(color))))

    def line(
        self, x1: float, y1: float, x2: float, y2: float, color: Color = "white", width: float = 0.1
    ) -> None:
        """A straight line."""
        self.overlays.append(Segment._make((*_numbers(x1, y1, x2, y2), _ink(color), *_numbers(width))))

    def circle(self, x: float, y: float, radius: float, color: Color = "white") -> None:
        """A filled disc, centred on (x, y)."""
        self.overlays.append(Circle._make((*_numbers(x, y, radius), _ink(color))))

    def text(self, x: float, y: float, text: object, color: Color = "white", size: float = 0.4) -> None:
        """Text centred on (x, y), with capitals about `size` tall."""
        x, y, size = _numbers(x, y, size)
        lines = str(text).split("\n")
        for at, line in enumerate(lines):
            down = (at - (len(lines) - 1) / 2) * size * _LINE_SPACING
            self.overlays.append(Label(x, y + down, line, _ink(color), size))

    def sprite(
        self,
        x: float,
        y: float,
        shape: str | Look,
        color: Color = "white",
        size: float = 1.0,
        facing: Direction = STILL,
    ) -> None:
        """A shape, or a whole Look, drawn as an entity at (x, y) would be.

        It is on top unless the Look has a layer.
        """
        look = shape if isinstance(shape, Look) else Look(shape, _ink(color), *_numbers(size))  # type: ignore[arg-type]
        check_look(self.world, look)
        x, y = _numbers(x, y)
        # Each size is a picture of its own, so one that swells and shrinks goes by small steps.
        size = min(round(look.size_in_cells * _SIZE_STEPS) / _SIZE_STEPS, _LARGEST_SIZE)
        pose = pose_of(self.world, look, facing, self.seconds)._replace(size=size)
        if pose.size > 0 and max(abs(x), abs(y)) < 1e6:
            layer = _TOP_LAYER if look.layer is None else look.layer
            self.sprites.append(Sprite(x, y, layer, pose, angle=look.angle or None))

    def placement(self, entity: int) -> Placement:
        if entity in self._placements:
            return self._placements[entity]
        if not self.world.has(entity, Attached):
            self._placements[entity] = self._find_placement(entity, None)
            return self._placements[entity]
        # It follows what it is attached to, so that is placed first. Attachments may form a loop.
        chain, holder = {entity: None}, self._holder_of(entity)
        while holder and holder not in chain and holder not in self._placements:
            chain[holder], holder = None, self._holder_of(holder)
        for link in reversed(chain):
            self._placements[link] = self._find_placement(link, self._holder_of(link))
        return self._placements[entity]

    def _holder_of(self, entity: int) -> int | None:
        attached = self.world.find(entity, Attached)
        if attached and isinstance(attached.to, int) and self.world.has(attached.to, Position):
            return attached.to
        return None

    def _find_placement(self, entity: int, holder: int | None) -> Placement:
        world = self.world
        position, velocity = world.get(entity, Position), world.find(entity, Velocity)
        if holder and holder in self._placements:
            held, at = self._placements[holder], world.get(holder, Position)
            return Placement(position.x + held.x - at.x, position.y + held.y - at.y, held.shift)
        box = box_of(world, entity)
        shift, facing = shift_of(world, entity, box), None
        x, y = position.x + shift[0], position.y + shift[1]
        if box:
            x, y = x - box.moved[0] * self.ticks_behind, y - box.moved[1] * self.ticks_behind
        for fidget in Fidgets.of(world, entity):
            dx, dy, facing = fidget(world, entity, self.seconds)
            x, y = x + dx, y + dy
        by_whole_cells = velocity is None or (
            velocity.motion != "jump" and (velocity.heading == STILL or world.rate == 1)
        )
        if self._easing and by_whole_cells and entity in self._scenery.dynamic and not box:
            x, y = self._easing.at(entity, x, y)
        return Placement(x, y, shift, facing)


def _numbers(*values: object) -> list[float]:
    for value in values:
        if not isinstance(value, Real) or not math.isfinite(value):
            raise TypeError(
                f"a canvas measures in cells, and {value!r} is not a number; the colour comes after the numbers"
            )
    return [float(value) for value in values]  # type: ignore[arg-type]


def _ink(color: Color) -> str:
    check_color(name := color_name(color))
    return name
