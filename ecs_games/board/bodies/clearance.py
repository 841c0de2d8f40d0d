"""Move a body clear of the solids that it has been put in, or has grown into.

It goes the shortest way that keeps its old middle inside its box, so it never comes out beyond a wall.
Where there is no such place it is squeezed, and gets its size back when there is room.
"""

from collections.abc import Iterable, Sequence
from itertools import product
from math import inf
from typing import NamedTuple

from ecs_games.board.angles import Vector
from ecs_games.board.bodies.geometry import SKIN, cells_spanned, half_size, offset_to
from ecs_games.board.bodies.impacts import overlap
from ecs_games.board.bodies.sweeping import X_AXIS, Y_AXIS, bounds, is_wall_to, on_board, wall_at
from ecs_games.board.fitting import blocks, cells_of
from ecs_games.components import DOWN, Attached, Body, Position
from ecs_games.core.world import World

_SMALLEST_HALF = 0.025
"""Half of the least size that a body can have."""
_SEARCH_REACHES = (1, 4, 16)
"""How many cells away to look, in turn, for a way out of the middle of a solid."""
Span = tuple[float, float]
Rect = tuple[Span, Span]
"""From left to right, and from top to bottom."""


class _Fit(NamedTuple):
    middle: Vector
    half: Vector


def is_clear(world: World, entity: int, body: Body, near: Sequence[int]) -> bool:
    """Whether it overlaps no solid that it must keep out of. Of other bodies, only those `near` are tried."""
    if not (near or body.against or world.space.solids) and bounds(world, entity, Y_AXIS)[1] == inf:
        # There is not even an edge.
        return True
    middle, half = (body.x, body.y), half_size(body)
    inside = [each for each in near if overlap_of(world, body, world.get(each, Body))]
    return not any(_hits(rect, middle, half) for rect in _obstacles(world, entity, middle, half, inside))


def move_clear(world: World, entity: int, body: Body, near: Sequence[int]) -> bool:
    """Say whether it had to be moved."""
    if body.made_in:
        is_leaving = bool(body.vx or body.vy)
        body.made_in = tuple(each for each in body.made_in if is_leaving and overlaps(world, body, each))
    if body.squeezed:
        restore_size(body)
        near = _other_bodies(world, entity)
    if is_clear(world, entity, body, near):
        return False
    middle, half, others = (body.x, body.y), half_size(body), _other_bodies(world, entity)
    # Out of the walls first, so that the way out of a solid body never leads through one.
    outside_walls = _way_out(world, entity, middle, ())
    if outside_walls is None:
        return False
    start = _way_out(world, entity, outside_walls, others, keeps_its_side=True)
    if start is None:
        # Solid bodies fill the room, so it has to overlap them until they move.
        start, others = outside_walls, []
    obstacles = _obstacles(world, entity, start, (2 * half[0], 2 * half[1]), others)
    if places := _places(obstacles, start, half, reach=half):
        body.x, body.y = places[0]
    else:
        _squeeze(body, max((_largest_fit(obstacles, start, half, axis) for axis in (0, 1)), key=_area))
    if body.came_from == middle:
        body.came_from = body.x, body.y
    return True


def _other_bodies(world: World, entity: int) -> list[int]:
    return [each for each, _, body in world.query(Position, Body) if each != entity and body.cell]


def overlaps(world: World, body: Body, other: int) -> bool:
    """Whether a body overlaps another, or the cells of something that has no body."""
    if not world.has(other, Position):
        return False
    if theirs := world.find(other, Body):
        return overlap_of(world, body, theirs)
    cells = (offset_to(world, (body.x, body.y), cell) for cell in cells_of(world, other))
    return any(_hits(_rect(cell, (0.5, 0.5)), (0, 0), half_size(body)) for cell in cells)


def overlap_of(world: World, one: Body, two: Body) -> bool:
    return overlap(one, two, offset_to(world, (one.x, one.y), (two.x, two.y))) is not None


def is_in_wall(world: World, entity: int, body: Body) -> bool:
    return bool(_walls(world, entity, (body.x, body.y), half_size(body)))


def restore_size(body: Body) -> None:
    """Undo a squeeze. A size that has been set since then is the one that is wanted."""
    if body.squeezed:
        (width, height), (squeezed_width, squeezed_height) = body.squeezed
        body.width = width if body.width == squeezed_width else body.width
        body.height = (height or None) if body.height == squeezed_height else body.height
        body.squeezed = None


def _squeeze(body: Body, fit: _Fit) -> None:
    size = 2 * fit.half[0], 2 * fit.half[1]
    body.squeezed = (body.width, body.height or 0.0), size
    (body.x, body.y), (body.width, body.height) = fit.middle, size


def _rect(middle: Vector, half: Vector) -> Rect:
    return (middle[0] - half[0], middle[0] + half[0]), (middle[1] - half[1], middle[1] + half[1])


def _crosses(span: Span, middle: float, half: float) -> bool:
    return span[0] + SKIN < middle + half and middle - half < span[1] - SKIN


def _hits(rect: Rect, middle: Vector, half: Vector) -> bool:
    return _crosses(rect[0], middle[0], half[0]) and _crosses(rect[1], middle[1], half[1])


def _walls(world: World, entity: int, middle: Vector, reach: Vector) -> list[Rect]:
    found, solids = [], world.space.solids
    for cell in product(cells_spanned(middle[0], reach[0]), cells_spanned(middle[1], reach[1])):
        if (there := on_board(world, entity, cell)) in solids and wall_at(world, entity, there):
            found.append(_rect(cell, (0.5, 0.5)))
    return found


def _obstacles(world: World, entity: int, middle: Vector, reach: Vector, others: Iterable[int]) -> list[Rect]:
    """All within reach that it may not overlap: walls, edges, solid bodies, and the ledge that it stands on."""
    body, found, everywhere = world.get(entity, Body), _walls(world, entity, middle, reach), (-inf, inf)
    if not reach[0] <= middle[0] + 0.5 <= world.board.width - reach[0]:
        left, right = bounds(world, entity, X_AXIS)
        found += [((-inf, left), everywhere), ((right, inf), everywhere)]
    if not reach[1] <= middle[1] + 0.5 <= world.board.height - reach[1]:
        top, bottom = bounds(world, entity, Y_AXIS)
        found += [(everywhere, (-inf, top)), (everywhere, (bottom, inf))]
    for way, ledge in body.against:
        if way == DOWN and not (world.has(ledge, Body) or blocks(world, ledge, entity)):
            cell = world.cell_of(ledge)
            if cell and abs(cell[0] - middle[0]) < reach[0] + 0.5 and middle[1] < cell[1] - 0.5:
                found.append((everywhere, (cell[1] - 0.5, inf)))
    for other in others:
        theirs, attached = world.get(other, Body), world.find(other, Attached)
        is_exempt = other in body.made_in or entity in theirs.made_in or (attached and attached.to == entity)
        if not is_exempt and is_wall_to(world, other, entity):
            dx, dy = offset_to(world, middle, (theirs.x, theirs.y))
            rect = _rect((middle[0] + dx, middle[1] + dy), half_size(theirs))
            found += [rect] if _hits(rect, middle, reach) else []
    return found


def _way_out(
    world: World, entity: int, middle: Vector, others: Sequence[int], keeps_its_side: bool = False
) -> Vector | None:
    """The nearest point that is in no solid. It is the middle itself, unless that is buried."""
    speck = _SMALLEST_HALF, _SMALLEST_HALF
    for cells in _SEARCH_REACHES:
        obstacles = _obstacles(world, entity, middle, (cells + 1, cells + 1), others)
        walls = _walls(world, entity, middle, (cells + 1, cells + 1)) if keeps_its_side else []
        for place in _places(obstacles, middle, speck, reach=(cells, cells)):
            if not any(_lies_between(wall, middle, place) for wall in walls):
                return place
    return None


def _lies_between(rect: Rect, one: Vector, two: Vector) -> bool:
    """Whether it reaches into the box that has these two points as its corners."""
    middle = (one[0] + two[0]) / 2, (one[1] + two[1]) / 2
    return _hits(
        rect, middle, (abs(one[0] - middle[0]) + _SMALLEST_HALF, abs(one[1] - middle[1]) + _SMALLEST_HALF)
    )


def _places(obstacles: list[Rect], middle: Vector, half: Vector, reach: Vector) -> list[Vector]:
    """Where a box fits, nearest first, and of equals the upper.

    On each axis, the best place is where it is or flush with an obstacle.
    """

    def choices(rects: list[Rect], axis: int) -> set[float]:
        flush = (each for rect in rects for each in (rect[axis][0] - half[axis], rect[axis][1] + half[axis]))
        return {middle[axis], *(each for each in flush if abs(each - middle[axis]) <= reach[axis])}

    places = []
    for x in choices(obstacles, X_AXIS):
        column = [rect for rect in obstacles if _crosses(rect[X_AXIS], x, half[0])]
        for y in choices(column, Y_AXIS):
            if not any(_crosses(rect[Y_AXIS], y, half[1]) for rect in column):
                dx, dy = x - middle[0], y - middle[1]
                places.append((round(dx * dx + dy * dy, 12), y, x))
    return [(x, y) for _, y, x in sorted(places)]


def _largest_fit(obstacles: list[Rect], start: Vector, wanted: Vector, first_axis: int) -> _Fit:
    """Swell a speck along one axis and then the other, as far as is wanted and there is room."""
    middle, half = list(start), [_SMALLEST_HALF, _SMALLEST_HALF]
    for axis in (first_axis, 1 - first_axis):
        spans = [rect[axis] for rect in obstacles if _crosses(rect[1 - axis], middle[1 - axis], half[1 - axis])]
        low = max((end for _, end in spans if end <= middle[axis]), default=-inf)
        high = min((begin for begin, _ in spans if begin >= middle[axis]), default=inf)
        half[axis] = min(wanted[axis], (high - low) / 2)
        middle[axis] = min(max(middle[axis], low + half[axis]), high - half[axis])
    return _Fit((middle[0], middle[1]), (half[0], half[1]))


def _area(fit: _Fit) -> float:
    return fit.half[0] * fit.half[1]
