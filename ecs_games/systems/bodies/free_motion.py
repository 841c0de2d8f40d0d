"""Free motion: carry bodies between the cells. They emit Moved and Blocked, as movers on the grid do."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from heapq import merge
from itertools import product
from math import ceil, sqrt

from ecs_games.board.angles import length, nearest_direction, scaled, sign
from ecs_games.board.bodies.geometry import half_size, is_driven, offset_to, sync_position
from ecs_games.board.bodies.impacts import normal_to
from ecs_games.board.bodies.sweeping import X_AXIS, Y_AXIS, Near, are_loose_solids, slide
from ecs_games.components import DOWN, Attached, Body, Direction, Ledge, Position, Restless, Thruster, Velocity
from ecs_games.core.events import Moved
from ecs_games.core.schedule.system import Phase, system
from ecs_games.core.world import World
from ecs_games.systems.bodies.bumping import Contacts, enter_cell, hit_solid, knock_apart, report_pushes
from ecs_games.systems.bodies.placing import bodies_near, clear_all, clear_one, shove_by_steps

_LONGEST_SUBSTEP = 0.5
"""In cells. A fast body moves in substeps, so that it keeps to its line and enters every cell on the way."""


@dataclass(slots=True)
class _Tick:
    """What the bodies share while they move."""

    near: Near
    was_against: dict[int, Contacts]
    halted: set[tuple[int, int]] = field(default_factory=set)
    """Each body and axis on which another has knocked it. It goes on at its new speed in the next tick."""


@system(Phase.MOVE, needs=Body, while_frozen=True, before="portals")
def free_motion(world: World) -> None:
    """Move each `body`. Emit Moved as it enters a cell, and Blocked as it comes up against a solid."""
    rows = world.query(Position, Body)
    for entity, position, body in rows:
        sync_position(world, entity, position, body)
    shove_by_steps(world, world.events(Moved))
    tick, movers = _Tick(bodies_near(world, loose_too=True), {}), []
    if clear_all(world, tick.near):
        tick.near = bodies_near(world, loose_too=True)
    for entity, _, body in rows:
        body.came_from = body.x, body.y
        if _may_move(world, entity):
            tick.was_against[entity], body.against = body.against, ()
            movers.append((entity, body))
    # Platforms have no gravity. They move first, so that their riders can follow.
    for falls in (False, True):
        moves = [_move(world, entity, body, tick) for entity, body in movers if (body.gravity > 0) == falls]
        # The substeps of all are taken in order of time, so that fast bodies meet where they should.
        for _ in merge(*moves):
            pass


def _may_move(world: World, entity: int) -> bool:
    if world.has(entity, Attached) or (world.schedule.frozen and not world.has(entity, Restless)):
        return False
    velocity = world.find(entity, Velocity)
    if velocity and velocity.wait:
        velocity.wait -= 1
        return False
    return True


def _move(world: World, entity: int, body: Body, tick: _Tick) -> Iterator[float]:
    """Before each substep, it yields how much of the tick has gone by."""
    seconds, gravity, start_vy = 1 / world.rate, 0.0 if body.climbing else body.gravity, body.vy
    _apply_forces(body, seconds, gravity)
    # The mean speed over the tick makes a jump as high as its formula says.
    remaining = [body.vx * seconds, (start_vy + body.vy) / 2 * seconds if gravity else body.vy * seconds]
    substeps = max(ceil(max(map(abs, remaining)) / _LONGEST_SUBSTEP), 1)
    yield 0.0
    _ride_platform(world, entity, body, tick)
    start_y = body.y
    for left in range(substeps, 0, -1):
        cells_entered = 0
        for axis in (X_AXIS, Y_AXIS):
            distance = 0.0 if (entity, axis) in tick.halted else remaining[axis] / left
            remaining[axis] -= distance
            way: Direction = (0, sign(distance)) if axis else (sign(distance), 0)
            if (solid := _advance(world, entity, way, distance, tick)) is not None:
                remaining[axis] = 0.0
                if axis and gravity:
                    # Use its speed at the point of impact, or each bounce would be a little higher.
                    body.vy = way[1] * sqrt(max(start_vy * start_vy + 2 * gravity * (body.y - start_y), 0))
                hit_solid(world, entity, way, solid, tick.was_against[entity])
            cells_entered += enter_cell(world, entity)
        if left > 1:
            if cells_entered:
                _pass_between_cells(world, tick)
            yield 1 - (left - 1) / substeps
    body.grounded = DOWN in dict(body.against)
    _face_forward(world, entity, body)


def _advance(world: World, entity: int, way: Direction, distance: float, tick: _Tick) -> int | None:
    """Slide a body, and give the solid that it must bounce off, if any."""
    axis = Y_AXIS if way[1] else X_AXIS
    slid = slide(world, entity, axis, distance, tick.near)
    if slid.pushes:
        tick.halted.update((each, axis) for each in report_pushes(world, slid, way, tick.was_against))
    theirs = None if slid.stop is None else world.find(slid.stop, Body)
    if slid.stop is None or theirs is None or not are_loose_solids(world, entity, slid.stop):
        return slid.stop
    if way == DOWN and (theirs.grounded or world.has(slid.stop, Ledge)):
        return slid.stop
    if knock_apart(world, entity, slid.stop, normal_to(world, world.get(entity, Body), theirs, way)):
        tick.halted.update(product((entity, slid.stop), (X_AXIS, Y_AXIS)))
    return None


def _ride_platform(world: World, entity: int, body: Body, tick: _Tick) -> None:
    for way, solid in tick.was_against[entity] if body.gravity else ():
        if way == DOWN and (platform := world.find(solid, Body)) and not (body.round and platform.round):
            _, dy = offset_to(world, (body.x, body.y), (platform.x, platform.y))
            slide(world, entity, Y_AXIS, dy - half_size(platform)[1] - half_size(body)[1], tick.near)
            slide(world, entity, X_AXIS, platform.x - platform.came_from[0], tick.near)


def _pass_between_cells(world: World, tick: _Tick) -> None:
    """Let portals and the like act on a cell at which a fast body does not stop."""
    changes = world.entities.changes.count
    world.schedule.between_cells()
    if world.entities.changes.count == changes:
        return
    for entity, position, body in world.query(Position, Body, without=Attached):
        if body.cell != position.cell:
            sync_position(world, entity, position, body)
            clear_one(world, entity, bodies_near(world).get(entity, ()))
            tick.near = bodies_near(world, loose_too=True)


def _apply_forces(body: Body, tick: float, gravity: float) -> None:
    kept = 1 / (1 + body.drag * tick)
    body.vx, body.vy = body.vx * kept, body.vy * kept + gravity * tick
    if length(body.vx, body.vy) > body.top_speed:
        body.vx, body.vy = scaled(body.vx, body.vy, body.top_speed)
    body.angle = (body.angle + body.spin * tick) % 360


def _face_forward(world: World, entity: int, body: Body) -> None:
    """A loose body faces the way that it is going."""
    velocity = world.find(entity, Velocity)
    if velocity and (body.vx or body.vy) and not (is_driven(world, entity) or world.has(entity, Thruster)):
        velocity.last = nearest_direction(body.vx, body.vy)
