"""Slide a body along one axis until something stops it. Every cell on the way is tried, so it cannot tunnel."""

from collections.abc import Sequence
from math import ceil

from ecs_games.board.angles import sign
from ecs_games.board.bodies.geometry import SKIN, cells_spanned, half_size, is_driven, offset_to
from ecs_games.board.fitting import EDGE, blockers, blocks, edge_rule, is_solid
from ecs_games.board.support import ledge_at
from ecs_games.components import Body, Cell, Ledge, Velocity
from ecs_games.core.world import World

X_AXIS, Y_AXIS = 0, 1
_LEDGE_DEPTH = 0.25
"""A moving ledge may have risen this far past the feet that it catches."""
Stop = tuple[float, int | None]
"""How far it can go, and what is in the way there."""


def slide(
    world: World, entity: int, body: Body, axis: int, distance: float, near: Sequence[int] = ()
) -> int | None:
    """Give the solid that stopped it, EDGE, or None. Of other bodies, only those in `near` can stop it."""
    way = sign(distance)
    if not way:
        return None
    room, stop = _room_among_cells(world, entity, body, axis, way, abs(distance))
    for other in near:
        gap = _gap_to(world, entity, body, other, axis, way)
        if gap is not None and gap <= room:
            room, stop = gap, other
    if axis == X_AXIS:
        body.x += way * max(room, 0)
    else:
        body.y += way * max(room, 0)
    return stop


def _room_among_cells(world: World, entity: int, body: Body, axis: int, way: int, most: float) -> Stop:
    middle, half = (body.x, body.y), half_size(body)
    front = way * middle[axis] + half[axis]
    first, last = ceil(front + 0.5 - SKIN), ceil(front + 0.5 + most) - 1
    if last < first:
        return most, None
    # It bumps what is most squarely in front of it.
    lanes = sorted(
        cells_spanned(middle[1 - axis], half[1 - axis]), key=lambda lane: abs(lane - middle[1 - axis])
    )
    rule, board, lands = edge_rule(world, entity), world.board, _is_landing(world, entity, axis, way)
    inside = range(-world.space.edges.headroom, board.height) if axis else range(board.width)
    wraps = rule == "wrap" and not (axis and world.space.edges.headroom)
    for line in range(first, last + 1):
        if way * line not in inside and not wraps and rule != "remove":
            return line - 0.5 - front, EDGE
        for lane in lanes:
            x, y = (lane, way * line) if axis else (way * line, lane)
            cell = (
                (x % board.width, y if world.space.edges.headroom else y % board.height)
                if rule == "wrap"
                else (x, y)
            )
            if stop := wall_at(world, entity, cell) or (ledge_at(world, cell) if lands else None):
                return line - 0.5 - front, stop
    return most, None


def wall_at(world: World, entity: int, cell: Cell) -> int | None:
    """A solid that fills the cell. A solid body does not: it has a box of its own."""
    if cell not in world.space.solids:
        return None
    return next(iter(blockers(world, entity, cell, world.entities.having(Body).__contains__)), None)


def _is_landing(world: World, entity: int, axis: int, way: int) -> bool:
    velocity = world.find(entity, Velocity)
    return axis == Y_AXIS and way > 0 and not (velocity and velocity.heading[1] > 0)


def is_wall_to(world: World, other: int, entity: int) -> bool:
    """Whether one body stops another dead. A loose solid gives way to any solid."""
    return blocks(world, other, entity) and (is_driven(world, other) or not is_solid(world, entity))


def _gap_to(world: World, entity: int, body: Body, other: int, axis: int, way: int) -> float | None:
    theirs = world.get(other, Body)
    offset = offset_to(world, (body.x, body.y), (theirs.x, theirs.y))
    half, their_half = half_size(body), half_size(theirs)
    gap = way * offset[axis] - half[axis] - their_half[axis]
    if abs(offset[1 - axis]) >= half[1 - axis] + their_half[1 - axis] - SKIN or gap < -_LEDGE_DEPTH:
        return None
    if world.has(other, Ledge) and _is_landing(world, entity, axis, way):
        return gap
    return gap if gap >= -SKIN and is_wall_to(world, other, entity) else None
