"""Contacts between bodies: solid ones push each other apart, and the others emit Touched."""

from collections import defaultdict
from math import ceil

from ecs_games.board.angles import Vector, length, nearest_direction
from ecs_games.board.bodies.geometry import cells_spanned, half_size, near_pairs, offset_to
from ecs_games.board.bodies.impacts import exchange_momentum, overlap, share_of_first
from ecs_games.board.bodies.sweeping import X_AXIS, Y_AXIS, is_wall_to, slide
from ecs_games.board.contacts import ContactFilter
from ecs_games.board.fitting import blocks
from ecs_games.components import Attached, Body, Position
from ecs_games.components.values import opposite
from ecs_games.core.events import Blocked, Touched
from ecs_games.core.schedule.system import Phase, system
from ecs_games.core.world import World
from ecs_games.systems.bodies.free_motion import enter_cell, hit_solid

_MARGIN = 0.15
"""A body must reach this far into a cell to touch what is there, so that a near miss is a miss."""


@system(Phase.COLLIDE, needs=Body, before="collision")
def body_contacts(world: World) -> None:
    """Part the solid bodies that overlap, and emit one Touched for each thing that a body has come to
    overlap."""
    bodies = {entity: body for entity, _, body in world.query(Position, Body)}
    touching, met = defaultdict[int, set[int]](set), set[tuple[int, int]]()
    reaches = [(entity, body, length(*_displacement(body))) for entity, body in bodies.items()]
    for first, second in near_pairs(world, reaches):
        one, two = bodies[first], bodies[second]
        if blocks(world, first, second) or blocks(world, second, first):
            _collide(world, first, one, second, two)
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


def _collide(world: World, first: int, one: Body, second: int, two: Body) -> None:
    found = overlap(one, two, offset_to(world, (one.x, one.y), (two.x, two.y)))
    if found is None:
        return
    way, depth = found
    side = nearest_direction(*way)
    first_is_wall, second_is_wall = is_wall_to(world, first, second), is_wall_to(world, second, first)
    if not (first_is_wall or second_is_wall):
        share = share_of_first(one, two)
        _push_out(world, first, one, way, -depth * share)
        _push_out(world, second, two, way, depth * (1 - share))
        if exchange_momentum(one, two, way):
            world.emit(Blocked(first, second, side))
            world.emit(Blocked(second, first, opposite(side)))
    # A body that began inside the solid, as a shot does in its gun, is free to leave it.
    elif not overlap(one, two, offset_to(world, one.came_from, two.came_from)):
        entity, body, wall, out = (second, two, first, 1) if first_is_wall else (first, one, second, -1)
        _push_out(world, entity, body, way, out * depth)
        hit_solid(world, entity, body, opposite(side) if out > 0 else side, wall, body.against)


def _push_out(world: World, entity: int, body: Body, way: Vector, distance: float) -> None:
    for axis in (X_AXIS, Y_AXIS):
        slide(world, entity, body, axis, way[axis] * distance)
        enter_cell(world, entity, body)
