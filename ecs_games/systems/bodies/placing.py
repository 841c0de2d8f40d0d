"""Placing bodies: whatever makes, moves or resizes one, it ends in its cell and clear of solids."""

from collections import defaultdict
from collections.abc import Iterable

from ecs_games.board.angles import length
from ecs_games.board.bodies.clearance import is_clear, is_in_wall, move_clear, overlaps, restore_size
from ecs_games.board.bodies.geometry import (
    SKIN,
    centre_of,
    half_size,
    is_driven,
    near_pairs,
    offset_to,
    sync_position,
)
from ecs_games.board.bodies.sweeping import NOBODY_NEAR, X_AXIS, Y_AXIS, Near, could_tunnel, plan_slide, slide
from ecs_games.board.fitting import blocks, cells_of, is_solid
from ecs_games.board.placing import put
from ecs_games.components import Attached, Body, Ledge, Player, Position
from ecs_games.components.values import opposite
from ecs_games.core.events import Blocked, Moved
from ecs_games.core.schedule.system import Phase, system
from ecs_games.core.world import World
from ecs_games.systems.bodies.bumping import enter_cell, hit_solid, report_pushes


@system(Phase.MOVE, needs=Body, while_frozen=True, last=True)
def place_bodies(world: World) -> None:
    """Put a body in the middle of any cell that it has been sent to, or beside what it is `attached` to."""
    for entity, position, body in world.query(Position, Body):
        if body.cell != position.cell or abs(body.x - position.x) > 0.5 or abs(body.y - position.y) > 0.5:
            was_sent = body.cell != position.cell
            sync_position(world, entity, position, body)
            if was_sent:
                clear_one(world, entity, ())
    for entity, position, body, attached in world.query(Position, Body, Attached):
        if isinstance(attached.to, int) and world.has(attached.to, Position):
            _hold(world, entity, position, body, attached.to)


@system(Phase.START, needs=Body, last=True)
def place_bodies_at_start(world: World) -> None:
    """Put each body in the middle of the cell where it begins, or as near to that as it fits."""
    place_bodies.function(world)
    clear_all(world, bodies_near(world))


@system(Phase.RULES, needs=Body, while_frozen=True, last=True)
def place_new_bodies(world: World) -> None:
    """Put a body that the rules have made, moved or resized in its place, clear of solids."""
    place_bodies.function(world)
    shove_by_steps(world, [step for step in world.events(Moved) if world.cell_of(step.entity) == step.end])
    clear_all(world, bodies_near(world))


def _hold(world: World, entity: int, position: Position, body: Body, holder: int) -> None:
    restore_size(body)
    if (theirs := world.find(holder, Body)) and theirs.cell:
        body.x, body.y = theirs.x + position.x - theirs.cell[0], theirs.y + position.y - theirs.cell[1]
    elif body.cell == position.cell:
        body.x, body.y = float(position.x), float(position.y)
    if is_in_wall(world, entity, body):
        # It reaches out from its holder only as far as the wall, so that it is let go on this side.
        end, reach = (body.x, body.y), offset_to(world, centre_of(world, holder), (body.x, body.y))
        body.x, body.y = body.x - reach[0], body.y - reach[1]
        move_clear(world, entity, body, ())
        slide(world, entity, X_AXIS, end[0] - body.x)
        slide(world, entity, Y_AXIS, end[1] - body.y)


def clear_one(world: World, entity: int, near: Iterable[int]) -> bool:
    body = world.get(entity, Body)
    if world.has(entity, Attached) or not move_clear(world, entity, body, list(near)):
        return False
    sync_position(world, entity, world.get(entity, Position), body)
    return True


def clear_all(world: World, near: Near) -> bool:
    """Move every body clear of solids, and say whether any had to move."""
    rows, moved_solids = world.query(Position, Body), list[int]()
    is_any_unsettled = any(body.made_in or body.squeezed for _, _, body in rows)
    if not is_any_unsettled and all(is_clear(world, each, body, near.get(each, ())) for each, _, body in rows):
        return False
    for entity, _, _ in sorted(rows, key=lambda row: _turn_to_clear(world, row[0], row[2])):
        if clear_one(world, entity, [*near.get(entity, ()), *moved_solids]) and is_solid(world, entity):
            moved_solids.append(entity)
    return True


def _turn_to_clear(world: World, entity: int, body: Body) -> tuple[bool, bool, bool]:
    """Walls settle before those who must keep out of them. Of two walls, a hero gives way before a lift."""
    if not is_solid(world, entity):
        return True, True, True
    return False, not is_driven(world, entity), not (body.gravity or world.has(entity, Player))


def bodies_near(world: World, loose_too: bool = False) -> Near:
    """The broad phase: the bodies that may meet in this tick, where one of a pair is solid or a ledge.

    Where all are loose solids, `body_contacts` parts them. Then `loose_too` gives those too fast for that.
    """
    bodies = {entity: body for entity, _, body in world.query(Position, Body)}
    obstacles = {entity for entity in bodies if entity in world.space.colliders or world.has(entity, Ledge)}
    all_give_way = len(obstacles) == len(bodies) and all(_gives_way(world, *each) for each in bodies.items())
    if not obstacles or (all_give_way and not loose_too):
        return NOBODY_NEAR
    tick = 1 / world.rate
    strides = {each: (length(body.vx, body.vy) + body.gravity * tick) * tick for each, body in bodies.items()}
    if all_give_way:
        obstacles = {entity for entity, body in bodies.items() if could_tunnel(world, body, body)}
    # Any of them may also be pushed or carried, by as far as an obstacle goes.
    margin = 0.0 if all_give_way else 0.25 + max(strides[each] for each in obstacles)
    reaches = [(entity, body, margin + strides[entity]) for entity, body in bodies.items()]
    near = defaultdict[int, list[int]](list)
    for first, second in near_pairs(world, reaches) if obstacles else ():
        if first in obstacles or second in obstacles:
            near[first].append(second)
            near[second].append(first)
    return near


def _gives_way(world: World, entity: int, body: Body) -> bool:
    """Whether it is a loose solid on which nothing can stand."""
    is_support = world.has(entity, Ledge) or (body.gravity and not body.round)
    return is_solid(world, entity) and not (is_support or is_driven(world, entity))


def shove_by_steps(world: World, steps: list[Moved]) -> None:
    """A solid that goes by cells pushes the bodies in its way. If one is pinned, its step is taken back."""
    steps = [each for each in steps if is_solid(world, each.entity) and not world.has(each.entity, Body)]
    ends = {step.entity: step.end for step in steps}
    # One that has been put somewhere else since is no longer where it stepped.
    stopped = {entity for entity, end in ends.items() if world.cell_of(entity) != end}
    for step in steps:
        if step.entity in stopped:
            continue
        # It may have taken several steps, so go over them one at a time.
        if (position := world.get(step.entity, Position)).cell != step.end:
            position.cell = step.end
        for entity in _bodies_under(world, step.entity):
            if not _shove(world, entity, step):
                world.emit(Blocked(step.entity, entity, step.direction))
                stopped.update(_take_back(world, step, steps))
                break


def _bodies_under(world: World, solid: int) -> list[int]:
    return [
        entity
        for entity, _, body in world.query(Position, Body, without=Attached)
        if solid not in body.made_in and overlaps(world, body, solid) and blocks(world, solid, entity)
    ]


def _shove(world: World, entity: int, step: Moved) -> bool:
    """Push a body out ahead of a solid that has stepped into it, and say whether there was room."""
    body, axis = world.get(entity, Body), X_AXIS if step.direction[0] else Y_AXIS
    way, half = step.direction[axis], half_size(body)
    offsets = [offset_to(world, (body.x, body.y), cell) for cell in cells_of(world, step.entity)]
    front = max(way * each[axis] for each in offsets if abs(each[1 - axis]) < half[1 - axis] + 0.5)
    distance = way * (front + 0.5 + half[axis])
    everyone = [each for each, _, _ in world.query(Position, Body)]
    near, direction = dict.fromkeys(everyone, everyone), (0, way) if axis else (way, 0)
    body.made_in += (step.entity,)
    plan = plan_slide(world, entity, axis, distance, near, forces=True)
    has_room = plan.distance >= abs(distance) - SKIN
    if has_room:
        report_pushes(world, slide(world, entity, axis, distance, near, forces=True), direction, {})
        enter_cell(world, entity)
    elif plan.stop is not None:
        hit_solid(world, entity, direction, plan.stop)
    body.made_in = body.made_in[:-1]
    hit_solid(world, entity, opposite(direction), step.entity)
    return has_room


def _take_back(world: World, step: Moved, steps: list[Moved]) -> list[int]:
    """Undo a step, and those of the solids that followed into the cell that it left."""
    undone = [step]
    for each in undone:
        put(world, each.entity, each.start)
        moved_back = {done.entity for done in undone}
        undone += [
            follower
            for follower in steps
            if follower.end == each.start == world.cell_of(follower.entity)
            and follower.entity not in moved_back
        ]
    return [each.entity for each in undone]
