"""Contacts between bodies: solid ones push each other apart, and the others emit Touched."""

from collections import defaultdict
from math import ceil

from ecs_games.board.angles import Vector, length, nearest_direction
from ecs_games.board.bodies.geometry import SKIN, cells_spanned, half_size, near_pairs, offset_to
from ecs_games.board.bodies.impacts import overlap, rebound, share_of_first
from ecs_games.board.bodies.sweeping import NOBODY_NEAR, X_AXIS, Y_AXIS, Near, is_wall_to, slide
from ecs_games.board.contacts import ContactFilter
from ecs_games.board.fitting import blocks
from ecs_games.components import Attached, Body, Position
from ecs_games.components.values import opposite
from ecs_games.core.events import Touched
from ecs_games.core.schedule.system import Phase, system
from ecs_games.core.world import World
from ecs_games.systems.bodies.bumping import enter_cell, hit_solid, knock_apart

_MARGIN = 0.15
"""A body must reach this far into a cell to touch what is there, so that a near miss is a miss."""


@system(Phase.COLLIDE, needs=Body, before="collision")
def body_contacts(world: World) -> None:
    """Separate the solid bodies that overlap, and emit one Touched for each thing that a body has come to
    overlap.
    """
    bodies = {entity: body for entity, _, body in world.query(Position, Body)}
    touching, met = defaultdict[int, set[int]](set), set[tuple[int, int]]()
    reaches = [(entity, body, length(*_displacement(body))) for entity, body in bodies.items()]
    pairs, near = near_pairs(world, reaches), defaultdict[int, list[int]](list)
    for first, second in pairs if world.space.solids else ():
        near[first].append(second)
        near[second].append(first)
    for first, second in pairs:
        one, two = bodies[first], bodies[second]
        if blocks(world, first, second) or blocks(world, second, first):
            _collide(world, first, second, near)
        elif _overlapped_during_tick(world, one, two):
            touching[first].add(second)
            touching[second].add(first)
    for entity, body in bodies.items():
        now = frozenset(touching[entity] | _entities_along_path(world, body).difference(bodies))
        met |= {(min(entity, other), max(entity, other)) for other in now - body.touching}
        body.touching = now
    for entity, attached in world.query(Attached):
        met -= {(entity, attached.to), (attached.to, entity)}
    for first, second in sorted(met):
        world.emit(Touched(first, second))


@ContactFilter.on(Body)
def is_new_contact(world: World, entity: int, other: int) -> bool:
    """`body_contacts` misses only what steps through a body within one tick, so `collision` reports that."""
    body = world.get(entity, Body)
    if world.has(other, Body) or other in body.touching:
        return False
    body.touching |= {other}
    return True


def _displacement(body: Body) -> Vector:
    return body.x - body.came_from[0], body.y - body.came_from[1]


def _overlapped_during_tick(world: World, one: Body, two: Body) -> bool:
    """Sample their paths closely enough that small, fast bodies cannot pass through each other."""
    x, y = offset_to(world, (one.x, one.y), (two.x, two.y))
    (dx, dy), (other_dx, other_dy) = _displacement(one), _displacement(two)
    dx, dy = other_dx - dx, other_dy - dy
    samples = ceil(length(dx, dy) / (min(half_size(one)) + min(half_size(two)))) or 1
    return any(overlap(one, two, (x - dx * back / samples, y - dy * back / samples)) for back in range(samples))


def _entities_along_path(world: World, body: Body) -> set[int]:
    """The entities in every cell that its box overlapped in this tick."""
    dx, dy = _displacement(body)
    half_width, half_height = (max(half - _MARGIN, 0.001) for half in half_size(body))
    samples, occupants = ceil(2 * length(dx, dy)) or 1, world.space.occupants
    width, height = (world.board.width, world.board.height) if world.space.edges.rule == "wrap" else (0, 0)
    found = set(occupants.get(body.cell or (-1, -1), ()))
    for back in range(samples):
        rows = cells_spanned(body.y - dy * back / samples, half_height)
        for x in cells_spanned(body.x - dx * back / samples, half_width):
            for y in rows:
                found.update(occupants.get((x % width, y % height) if width else (x, y), ()))
    # The path is taken to be straight, so it may cross the corner of a wall that the body went round.
    return {
        each for each in found if each not in world.space.colliders or not _is_cut_corner(world, body, each)
    }


def _is_cut_corner(world: World, body: Body, solid: int) -> bool:
    collider = world.space.colliders[solid]
    return collider.body == "solid" and not collider.admits and solid not in world.at(*body.cell or (-1, -1))


def _collide(world: World, first: int, second: int, near: Near) -> None:
    one, two = world.get(first, Body), world.get(second, Body)
    found = overlap(one, two, offset_to(world, (one.x, one.y), (two.x, two.y)))
    if found is None or first in two.made_in or second in one.made_in:
        return
    way, depth = found
    first_is_wall, second_is_wall = is_wall_to(world, first, second), is_wall_to(world, second, first)
    if not (first_is_wall or second_is_wall):
        # A deep overlap means that something heavy is pressing, so a whole row of them must give way.
        is_deep = depth > min(*half_size(one), *half_size(two)) / 4
        _part_loose_solids(world, first, second, way, depth, near if is_deep else NOBODY_NEAR)
    # What is attached may be held inside a solid.
    elif not overlap(one, two, offset_to(world, one.came_from, two.came_from)):
        entity, wall, out = (second, first, 1) if first_is_wall else (first, second, -1)
        _push_out(world, entity, way, out * depth, near)
        side = nearest_direction(*way)
        hit_solid(world, entity, opposite(side) if out > 0 else side, wall)


def _part_loose_solids(world: World, first: int, second: int, way: Vector, depth: float, near: Near) -> None:
    """Each gives way by its share. One that is pinned against a wall is as good as a wall to the other."""
    one, two, side = world.get(first, Body), world.get(second, Body), nearest_direction(*way)
    share = depth * share_of_first(one, two)
    gone = _push_out(world, first, way, -share, near)
    left_over = depth - gone - _push_out(world, second, way, depth - gone, near)
    knock_apart(world, first, second, way)
    if left_over > SKIN:
        _push_out(world, first, way, -left_over, near)
        rebound(world, first, one, side, second)
    elif share - gone > SKIN:
        rebound(world, second, two, opposite(side), first)


def _push_out(world: World, entity: int, way: Vector, distance: float, near: Near) -> float:
    """Give how far along that way it could go."""
    gone = 0.0
    for axis in (X_AXIS, Y_AXIS):
        slid = slide(world, entity, axis, way[axis] * distance, near, forces=True)
        gone += slid.distance * abs(way[axis])
        for each in (entity, *(push.entity for push in slid.pushes)):
            enter_cell(world, each)
    return gone
