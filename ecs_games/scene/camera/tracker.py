"""Aim the view from frame to frame. None of this is in the world, so it cannot affect play."""

import math
from dataclasses import dataclass

from ecs_games.board.sight import is_dark
from ecs_games.components import Camera, Cell, Player, Position
from ecs_games.core.world import World
from ecs_games.scene.camera.free_view import FreeView
from ecs_games.scene.camera.view import Display, Point, View, clamp, in_portrait, size_of_view
from ecs_games.scene.canvas import Canvas

# In one frame, a longer move than the first is smoothed over, and one longer than the second is a leap.
_JOLT, _LEAP = 0.9, 2.5
_FASTEST_CELLS_PER_SECOND = 60
_GLIDE_RATE, _SLOWEST_GLIDE = 11.0, 3.0


@dataclass(slots=True)
class _Axis:
    """The view's position across, or down. Each is aimed by itself."""

    aim: float = 0.0
    """Where the view's near edge belongs."""
    lag: float = 0.0
    """How far it is from there, while it glides."""
    room: int = 0
    overhang: int = 0
    """How far the view may go past either edge of the board."""

    def glide(self, seconds: float) -> None:
        left = abs(self.lag) * math.exp(-_GLIDE_RATE * seconds) - _SLOWEST_GLIDE * seconds
        self.lag = math.copysign(max(left, 0), self.lag)

    def centre(self, at: float, size: int) -> None:
        self.aim, self.lag = at - (size - 1) // 2, 0.0

    def keep(self, at: float, size: int, margin: int, board: int, room_size: int | None, softly: bool) -> None:
        """Move no further than keeps `at` this far from both edges, and never out of its room."""
        span = min(room_size or board, board)
        room = int(clamp(at + 0.5, 0, board - 1)) // span
        start = min(room * span, board - span)
        # The margin is whole cells, so the followed and the board round to pixels alike, and neither shivers.
        aim = clamp(self.aim, at + 1 + margin - size, at - margin)
        aim = clamp(aim, start - self.overhang, start + span - size + self.overhang)
        if softly or room != self.room:
            self.lag += self.aim - aim
        self.aim, self.room = aim, room

    def near_edge(self, size: int, board: int) -> float:
        return clamp(self.aim + self.lag, -self.overhang, board - size + self.overhang)


class Tracker:
    """Carries out a world's Camera, and scrolls a board that is too large for the display without one."""

    def __init__(self) -> None:
        self.display: Display | None = None
        self.cursor: Cell | None = None
        """It is followed when nobody else is."""
        self.cursor_leads = False
        """Keys are moving the cursor, so it is followed whoever else there is."""
        self.free_view: FreeView | None = None
        """While fingers move the view, nothing is followed."""
        self.view: View | None = None
        """As it was last aimed. None while the whole board shows."""
        self._axes = _Axis(), _Axis()
        self._world: World | None = None
        self._tick, self._seconds = 0, 0.0
        self._followed: list[int] = []
        self._focus: Point | None = None

    @property
    def aimed_at(self) -> Cell:
        """The corner of the view once it has come to rest."""
        return round(self._axes[0].aim), round(self._axes[1].aim)

    def advance(self, seconds: float) -> None:
        self._seconds += seconds
        for axis in self._axes:
            axis.glide(seconds)

    def aim(self, canvas: Canvas) -> View | None:
        world = canvas.world
        if world is not self._world:
            self._focus = self.view = None
        self.view = self._view_of(canvas, world.resources.find(Camera))
        self._world, self._tick, self._seconds = world, world.tick, 0.0
        return self.view

    def _view_of(self, canvas: Canvas, camera: Camera | None) -> View | None:
        if self.free_view:
            return None if self.free_view.is_whole else self.free_view.view
        world, board = canvas.world, (canvas.world.board.width, canvas.world.board.height)
        rooms = camera.size if camera and camera.rooms else None
        size = self._size(world, camera)
        if size == board:
            return None
        followed = [] if self.cursor_leads else _followed(world, camera)
        focus = self._focus_on(canvas, followed[:1] if rooms else followed, size)
        if focus is None and camera is None:
            return None
        focus = focus or (0, 0)
        # The view glides to a cursor or to a new target. It jumps after a teleport or a rewind.
        by_cursor = self.cursor_leads or not (followed or self._followed)
        moved = math.dist(focus, self._focus or focus)
        handed_over = bool(followed) and followed != self._followed and moved < max(size)
        leapt = moved > _LEAP + _FASTEST_CELLS_PER_SECOND * self._seconds and not (by_cursor or handed_over)
        snaps = leapt or world.tick < self._tick or self.view is None or self.view[2:] != size
        softly = by_cursor or handed_over or (moved > _JOLT and not self._coarse)
        # What is off the board looks like any other darkness, so there the followed can stay in the middle.
        overhangs = not rooms and is_dark(world)
        for at, axis in enumerate(self._axes):
            axis.overhang = size[at] // 2 if overhangs and size[at] < board[at] else 0
            if snaps:
                axis.centre(focus[at], size[at])
            margin = min(1, (size[at] - 1) // 2) if by_cursor else _margin(size[at])
            axis.keep(focus[at], size[at], margin, board[at], rooms[at] if rooms else None, softly)
            axis.lag = 0.0 if snaps else axis.lag
        self._focus, self._followed = focus, followed or ([] if self.cursor_leads else self._followed)
        left, top = (axis.near_edge(size[at], board[at]) for at, axis in enumerate(self._axes))
        return View(round(left), round(top), *size) if self._coarse else View(left, top, *size)

    def _size(self, world: World, camera: Camera | None) -> Cell:
        wanted = camera.size if camera else None
        if wanted and camera and not camera.rooms and self.display and self.display.upright:
            wanted = in_portrait(wanted, world.board)
        return size_of_view(world.board, self.display, wanted)

    @property
    def _coarse(self) -> bool:
        return self.display is not None and self.display.coarse

    def _focus_on(self, canvas: Canvas, followed: list[int], size: Cell) -> Point | None:
        if not followed:
            # The entity that was followed may come back, so the view waits where it is.
            waits = self._followed and not self.cursor_leads
            return (self._focus if waits else self.cursor) or self._focus or self.cursor
        spots = [
            canvas.world.get(each, Position).cell if self._coarse else canvas.where(each) for each in followed
        ]
        first, last = spots[0], spots[-1]
        return _between(first[0], last[0], size[0]), _between(first[1], last[1], size[1])


def _followed(world: World, camera: Camera | None) -> list[int]:
    """Of the entities that the camera follows, the first and second player, or else the oldest."""
    players = world.entities.having(Player)
    named = world.entities.named(camera.follows) if camera and camera.follows else players
    by_number: dict[int, int] = {}
    for entity in sorted(each for each in players if each in named and world.has(each, Position)):
        by_number.setdefault(world.get(entity, Player).number, entity)
    if by_number:
        return [by_number[number] for number in sorted(by_number)]
    oldest = min((each for each in named if world.has(each, Position)), default=None)
    return [] if oldest is None else [oldest]


def _margin(size: int) -> int:
    """What is left on each side of the dead zone, which is about a sixth of the view."""
    return (size - 1) // 2 - size // 12


def _between(first: float, second: float, size: int) -> float:
    """Halfway while both fit. As they part further it eases back to the first, so that it never jumps."""
    half, reach = abs(second - first) / 2, max(_margin(size) - 1, 0)
    return first + math.copysign(clamp(2 * reach - half, 0, half), second - first)
