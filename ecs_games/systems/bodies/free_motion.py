"""Free motion: carry bodies between the cells. They emit Moved and Blocked, as movers on the grid do."""

from collections import defaultdict
from collections.abc import Sequence
from math import ceil, sqrt

from ecs_games.board.angles import length, nearest_direction, scaled, sign
from ecs_games.board.bodies.geometry import (
    cell_under,
    half_size,
    is_driven,
    near_pairs,
    offset_to,
    sync_position,
)
from ecs_games.board.bodies.impacts import rebound
from ecs_games.board.bodies.sweeping import X_AXIS, Y_AXIS, slide
from ecs_games.board.fitting import EDGE, edge_rule
from ecs_games.components import DOWN, Attached, Body, Direction, Ledge, Position, Restless, Thruster, Velocity
from ecs_games.core.events import Blocked, Moved
from ecs_games.core.schedule.system import Phase, system
from ecs_games.core.world import World

_LONGEST_SUBSTEP = 0.5
"""In cells. A fast body moves in substeps, so that it keeps to its line and enters every cell on the way."""


@system(Phase.MOVE, needs=Body, while_frozen=True, before="portals")
def free_motion(world: World) -> None:
    """Move each `body`. Emit Moved as it enters a cell, and Blocked as it comes up against a solid."""
    movers = []
    for entity, position, body in world.query(Position, Body):
        sync_position(world, entity, position, body)
        body.came_from = body.x, body.y
        if _may_move(world, entity):
            movers.append((entity, body))
    near = _obstacles_near(world)
    # Platforms have no gravity. They move first, so that their riders can follow.
    for entity, body in sorted(movers, key=lambda pair: pair[1].gravity > 0):
        _ride_platform(world, entity, body, near[entity])
        _move(world, entity, body, near[entity])


def _may_move(world: World, entity: int) -> bool:
    if world.has(entity, Attached) or (world.schedule.frozen and not world.has(entity, Restless)):
        return False
    velocity = world.find(entity, Velocity)
    if velocity and velocity.wait:
        velocity.wait -= 1
        return False
    return True


def _obstacles_near(world: World) -> dict[int, list[int]]:
    """The broad phase: for each body, the solid bodies and ledges that it might hit in this tick."""
    near, rows = defaultdict[int, list[int]](list), world.query(Position, Body)
    obstacles = {entity for entity, _, _ in rows if entity in world.space.colliders or world.has(entity, Ledge)}
    # Where all are loose solids, none stops another here, and `body_contacts` pushes them apart.
    all_give_way = len(obstacles) == len(rows) and not any(
        is_driven(world, each) or world.has(each, Ledge) for each in obstacles
    )
    if obstacles and not all_give_way:
        reaches = [(entity, body, 0.25 + length(body.vx, body.vy) / world.rate) for entity, _, body in rows]
        for first, second in near_pairs(world, reaches):
            near[first] += [second] if second in obstacles else []
            near[second] += [first] if first in obstacles else []
    return near


def _ride_platform(world: World, entity: int, body: Body, near: Sequence[int]) -> None:
    for way, solid in body.against if body.gravity else ():
        if way == DOWN and (platform := world.find(solid, Body)):
            _, dy = offset_to(world, (body.x, body.y), (platform.x, platform.y))
            slide(world, entity, body, Y_AXIS, dy - half_size(platform)[1] - half_size(body)[1], near)
            slide(world, entity, body, X_AXIS, platform.x - platform.came_from[0], near)


def _move(world: World, entity: int, body: Body, near: Sequence[int]) -> None:
    tick, gravity = 1 / world.rate, 0.0 if body.climbing else body.gravity
    was_against, start_y, start_vy = body.against, body.y, body.vy
    _apply_forces(body, tick, gravity)
    # The mean speed over the tick makes a jump as high as its formula says.
    remaining = [body.vx * tick, (start_vy + body.vy) / 2 * tick if gravity else body.vy * tick]
    body.against, cells_entered = (), 0
    for substeps in range(max(ceil(max(map(abs, remaining)) / _LONGEST_SUBSTEP), 1), 0, -1):
        for axis in (X_AXIS, Y_AXIS):
            distance = remaining[axis] / substeps
            remaining[axis] -= distance
            if (solid := slide(world, entity, body, axis, distance, near)) is not None:
                way: Direction = (0, sign(distance)) if axis else (sign(distance), 0)
                remaining[axis] = 0.0
                if axis and gravity:
                    # Use its speed at the point of impact, or each bounce would be a little higher.
                    body.vy = way[1] * sqrt(max(start_vy * start_vy + 2 * gravity * (body.y - start_y), 0))
                hit_solid(world, entity, body, way, solid, was_against)
            cells_entered += enter_cell(world, entity, body)
        if cells_entered and substeps > 1:
            cells_entered = 0
            world.schedule.between_cells()
            sync_position(world, entity, world.get(entity, Position), body)
    body.grounded = DOWN in dict(body.against)
    _face_forward(world, entity, body)


def _apply_forces(body: Body, tick: float, gravity: float) -> None:
    kept = 1 / (1 + body.drag * tick)
    body.vx, body.vy = body.vx * kept, body.vy * kept + gravity * tick
    if length(body.vx, body.vy) > body.top_speed:
        body.vx, body.vy = scaled(body.vx, body.vy, body.top_speed)
    body.angle = (body.angle + body.spin * tick) % 360


def hit_solid(
    world: World, entity: int, body: Body, way: Direction, solid: int, was_against: Sequence[object]
) -> None:
    """Bounce off a solid. Blocked is emitted when the contact begins, and not in every tick that it lasts."""
    body.against += ((way, solid),)
    if (way, solid) not in was_against:
        world.emit(Blocked(entity, None if solid == EDGE else solid, way))
    rebound(world, entity, body, way, solid)


def enter_cell(world: World, entity: int, body: Body) -> bool:
    """Bring its Position up to date, and say whether that has changed."""
    start = body.cell
    if start is None or (-0.5 <= body.x - start[0] < 0.5 and -0.5 <= body.y - start[1] < 0.5):
        return False
    way = sign(body.x - start[0], 0.4999999), sign(body.y - start[1], 0.4999999)
    body.cell = cell_under(world, entity, body)
    if body.cell == start:
        if edge_rule(world, entity) == "remove" and (way, EDGE) not in body.against:
            body.against += ((way, EDGE),)
            world.emit(Blocked(entity, None, way))
        return False
    world.get(entity, Position).cell = body.cell
    world.emit(Moved(entity, start, body.cell, way))
    if velocity := world.find(entity, Velocity):
        velocity.arrived = True
    return True


def _face_forward(world: World, entity: int, body: Body) -> None:
    """A loose body faces the way that it is going."""
    velocity = world.find(entity, Velocity)
    if velocity and (body.vx or body.vy) and not (is_driven(world, entity) or world.has(entity, Thruster)):
        velocity.last = nearest_direction(body.vx, body.vy)


@system(Phase.MOVE, needs=Body, while_frozen=True, last=True)
def place_bodies(world: World) -> None:
    """Put a body in the middle of any cell that it has been sent to, or beside what it is `attached` to."""
    for entity, position, body in world.query(Position, Body):
        if body.cell != position.cell or abs(body.x - position.x) > 0.5 or abs(body.y - position.y) > 0.5:
            sync_position(world, entity, position, body)
    for _, position, body, attached in world.query(Position, Body, Attached):
        if isinstance(attached.to, int) and (holder := world.find(attached.to, Body)) and holder.cell:
            body.x, body.y = holder.x + position.x - holder.cell[0], holder.y + position.y - holder.cell[1]


@system(Phase.START, needs=Body, last=True)
def place_bodies_at_start(world: World) -> None:
    """Put each body in the middle of the cell where it begins."""
    place_bodies.function(world)


@system(Phase.RULES, needs=Body, while_frozen=True, last=True)
def place_new_bodies(world: World) -> None:
    """Put a body that the rules have made or moved in its place."""
    place_bodies.function(world)
