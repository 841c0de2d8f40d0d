"""Slide a body along one axis until something stops it. All on the way is tried, so it cannot tunnel."""

from collections.abc import Mapping, Sequence
from heapq import heappop, heappush
from math import ceil, sqrt
from typing import Literal, NamedTuple

from ecs_games.board.angles import length, sign
from ecs_games.board.bodies.geometry import SKIN, cells_spanned, half_size, is_driven, offset_to
from ecs_games.board.fitting import EDGE, NOBODY, blocks, edge_rule, is_solid
from ecs_games.board.support import ledge_at
from ecs_games.components import Attached, Body, Cell, Deflector, Ledge, Velocity
from ecs_games.core.world import World

X_AXIS, Y_AXIS = 0, 1
_LEDGE_DEPTH = 0.25
"""A moving ledge may have risen this far past the feet that it catches."""
Near = Mapping[int, Sequence[int]]
"""For each body, the others that it might meet."""
NOBODY_NEAR: Near = {}


class Push(NamedTuple):
    slack: float
    """How far the mover goes before this body begins to move."""
    entity: int
    by: int
    first: int
    """The body at the near end of the row that it is in."""


class Slide(NamedTuple):
    distance: float
    stop: int | None = None
    """What the mover came up against: an entity, or EDGE."""
    pushes: Sequence[Push] = ()
    crush: tuple[int, int] | None = None
    """A pushed body that could go no further, and what it is pinned against."""


def slide(
    world: World, entity: int, axis: int, distance: float, near: Near = NOBODY_NEAR, forces: bool = False
) -> Slide:
    """Move a body as far as it can go, with all that it pushes. One that `forces` pushes loose solids too."""
    way, body = sign(distance), world.get(entity, Body)
    if not way:
        return Slide(0.0)
    plan = plan_slide(world, entity, axis, distance, near, forces)
    if plan.pushes and not plan.crush and _is_glancing_blow(world, entity, axis, plan):
        plan = plan._replace(pushes=())
    _shift(body, axis, way * plan.distance)
    for push in plan.pushes:
        _shift(world.get(push.entity, Body), axis, way * (plan.distance - push.slack))
    return plan


def _shift(body: Body, axis: int, distance: float) -> None:
    if axis == X_AXIS:
        body.x += distance
    else:
        body.y += distance


def _is_glancing_blow(world: World, bat: int, axis: int, plan: Slide) -> bool:
    """A bat leaves a shallow overlap to `body_contacts`, which can send a ball at its corner either way."""
    if len(plan.pushes) > 1 or not world.has(bat, Deflector):
        return False
    ball = world.get(plan.pushes[0].entity, Body)
    closing = plan.distance + length(ball.vx, ball.vy) / world.rate
    return bool(ball.bounce) and closing < half_size(world.get(bat, Body))[axis] + half_size(ball)[axis]


def plan_slide(world: World, entity: int, axis: int, distance: float, near: Near, forces: bool) -> Slide:
    """Follow each row of pushed bodies, nearest first. The row with the least room limits the mover."""
    way, room = sign(distance), abs(distance)
    if not near.get(entity):
        return Slide(*_room_among_cells(world, entity, axis, way, room))
    stop, crush, reached = None, None, dict[int, Push]()
    queue = [Push(0.0, entity, NOBODY, NOBODY)]
    while queue:
        push = heappop(queue)
        if push.entity in reached or push.slack >= room:
            continue
        reached[push.entity] = push
        free, obstacle = _room_among_cells(world, push.entity, axis, way, room - push.slack)
        for other in near.get(push.entity, ()):
            gap = _gap_to(world, push.entity, other, axis, way)
            if gap is None or gap > free or other in reached:
                continue
            response = _response(world, push.entity, other, axis, way, gap, forces or push.entity != entity)
            if response == "stop":
                free, obstacle = gap, other
            elif response == "push":
                heappush(queue, Push(push.slack + max(gap, 0), other, push.entity, push.first or other))
        if obstacle is not None:
            room = push.slack + max(free, 0)
            stop, crush = (push.first, (push.entity, obstacle)) if push.first else (obstacle, None)
    pushes = [each for each in reached.values() if each.first and each.slack <= room]
    return Slide(room, stop, pushes, crush)


def _room_among_cells(world: World, entity: int, axis: int, way: int, most: float) -> tuple[float, int | None]:
    """How far it can go, and the wall, ledge or edge that is in the way there."""
    body = world.get(entity, Body)
    middle, half = (body.x, body.y), half_size(body)
    front = way * middle[axis] + half[axis]
    first, last = ceil(front + 0.5 - SKIN), ceil(front + 0.5 + most) - 1
    if last < first:
        return most, None
    # It bumps what is most squarely in front of it.
    lanes = sorted(
        cells_spanned(middle[1 - axis], half[1 - axis]), key=lambda lane: abs(lane - middle[1 - axis])
    )
    lands, (least, greatest) = _is_landing(world, entity, axis, way), bounds(world, entity, axis)
    for line in range(first, last + 1):
        room = max(line - 0.5 - front, 0)
        if not least < way * line < greatest:
            return room, EDGE
        for lane in lanes:
            cell = on_board(world, entity, (lane, way * line) if axis else (way * line, lane))
            if stop := wall_at(world, entity, cell) or (ledge_at(world, cell) if lands else None):
                return room, stop
    return most, None


def bounds(world: World, entity: int, axis: int) -> tuple[float, float]:
    """Where the edges of the board stop it, along one axis."""
    rule, headroom = edge_rule(world, entity), world.space.edges.headroom
    if rule == "remove" or (rule == "wrap" and not (axis and headroom)):
        return -float("inf"), float("inf")
    return (-headroom - 0.5, world.board.height - 0.5) if axis else (-0.5, world.board.width - 0.5)


def on_board(world: World, entity: int, cell: Cell) -> Cell:
    """For a body that wraps, a cell beyond an edge is the one that lies opposite."""
    (x, y), board = cell, world.board
    if (0 <= x < board.width and 0 <= y < board.height) or edge_rule(world, entity) != "wrap":
        return cell
    return x % board.width, y if world.space.edges.headroom else y % board.height


def wall_at(world: World, entity: int, cell: Cell) -> int | None:
    """A solid that fills the cell. A solid body does not: it has a box of its own."""
    for solid in world.space.solids.get(cell, ()):
        is_wall = not world.has(solid, Body) and blocks(world, solid, entity)
        if is_wall and solid not in world.get(entity, Body).made_in:
            return solid
    return None


def _is_landing(world: World, entity: int, axis: int, way: int) -> bool:
    velocity = world.find(entity, Velocity)
    return axis == Y_AXIS and way > 0 and not (velocity and velocity.heading[1] > 0)


def is_wall_to(world: World, other: int, entity: int) -> bool:
    """Whether one body stops another dead. A loose solid gives way to any solid."""
    return blocks(world, other, entity) and (is_driven(world, other) or not is_solid(world, entity))


def are_loose_solids(world: World, first: int, second: int) -> bool:
    """Whether they knock each other aside."""
    meet = blocks(world, first, second) or blocks(world, second, first)
    return meet and not (is_wall_to(world, first, second) or is_wall_to(world, second, first))


def could_tunnel(world: World, one: Body, two: Body) -> bool:
    """Whether they could overlap too deeply in a tick for `body_contacts` to tell which side each came from."""
    closing = (length(one.vx, one.vy) + length(two.vx, two.vy)) / world.rate
    return closing > (min(half_size(one)) + min(half_size(two))) / 2


def _gap_to(world: World, entity: int, other: int, axis: int, way: int) -> float | None:
    """How far it is from a body that lies ahead. Below 0 they overlap already."""
    body, theirs = world.get(entity, Body), world.get(other, Body)
    offset = offset_to(world, (body.x, body.y), (theirs.x, theirs.y))
    half, their_half = half_size(body), half_size(theirs)
    ahead, aside = way * offset[axis], abs(offset[1 - axis])
    if ahead <= 0 or other in body.made_in or entity in theirs.made_in:
        return None
    if body.round and theirs.round:
        reach = half[0] + their_half[0]
        return ahead - sqrt(reach * reach - aside * aside) if aside < reach - SKIN else None
    gap, shared = ahead - half[axis] - their_half[axis], half[1 - axis] + their_half[1 - axis] - aside
    return gap if shared > SKIN and (-gap <= shared or world.has(other, Ledge)) else None


def _response(
    world: World, entity: int, other: int, axis: int, way: int, gap: float, forces: bool
) -> Literal["stop", "push"] | None:
    """What happens as a body reaches another."""
    if world.has(other, Ledge) and _is_landing(world, entity, axis, way) and gap >= -_LEDGE_DEPTH:
        return "stop"
    body, theirs = world.get(entity, Body), world.get(other, Body)
    if are_loose_solids(world, entity, other):
        if forces:
            return "push"
        stacks = axis == Y_AXIS and way > 0 and theirs.grounded and not (body.round and theirs.round)
        return "stop" if stacks or could_tunnel(world, body, theirs) else None
    if gap < -SKIN:
        return None
    lifts = axis == Y_AXIS and way < 0 and theirs.gravity and not body.gravity and blocks(world, entity, other)
    if is_wall_to(world, other, entity) and not lifts:
        return "stop"
    if lifts or is_wall_to(world, entity, other):
        # What is attached goes only where its holder takes it.
        return None if world.has(other, Attached) else "push"
    return None
