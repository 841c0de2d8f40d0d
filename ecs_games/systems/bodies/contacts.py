"""Bodies that meet: solid ones knock each other aside, and the rest touch."""

from collections import defaultdict
from math import ceil

from ecs_games.board.angles import Vector, length, nearest_direction
from ecs_games.board.bodies.geometry import halves, lines, near_pairs, offset_to
from ecs_games.board.bodies.impacts import overlap, share_of_first, trade_momentum
from ecs_games.board.bodies.sweeping import ACROSS, DOWNWARD, is_wall_to, slide
from ecs_games.board.contacts import ContactFilter
from ecs_games.board.fitting import bars
from ecs_games.components import Attached, Body, Position
from ecs_games.components.values import opposite
from ecs_games.core.events import Blocked, Touched
from ecs_games.core.system import Phase, system
from ecs_games.core.world import World
from ecs_games.systems.bodies.free_motion import come_up_against, enter_cell

_MARGIN = 0.15
"""What fills a cell is touched only this far in, so that a near miss is a miss."""


@system(Phase.COLLIDE, needs=Body, before="collision")
def body_contacts(world: World) -> None:
    """Part the solid bodies that overlap, and emit one Touched for each thing that a body has come to
    overlap."""
    bodies = {entity: body for entity, _, body in world.query(Position, Body)}
    touching, met = defaultdict[int, set[int]](set), set[tuple[int, int]]()
    for first, second in near_pairs(
        world, [(each, body, length(*_stride(body))) for each, body in bodies.items()]
    ):
        one, two = bodies[first], bodies[second]
        if bars(world, first, second) or bars(world, second, first):
            _collide(world, first, one, second, two)
        elif _crossed(world, one, two):
            touching[first].add(second)
            touching[second].add(first)
    for entity, body in bodies.items():
        now = frozenset(touching[entity] | _things_passed(world, body).difference(bodies))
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


def _stride(body: Body) -> Vector:
    return body.x - body.came_from[0], body.y - body.came_from[1]


def _crossed(world: World, one: Body, two: Body) -> bool:
    """Whether they overlapped at any time in this tick, however small and fast they are."""
    (x, y), (dx, dy), (also_dx, also_dy) = (
        offset_to(world, (one.x, one.y), (two.x, two.y)),
        _stride(one),
        _stride(two),
    )
    dx, dy = also_dx - dx, also_dy - dy
    moments = ceil(length(dx, dy) / (min(halves(one)) + min(halves(two)))) or 1
    return any(overlap(one, two, (x - dx * back / moments, y - dy * back / moments)) for back in range(moments))


def _things_passed(world: World, body: Body) -> set[int]:
    (dx, dy), (wide, tall), occupants = _stride(body), halves(body), world.space.occupants
    wide, tall, moments = max(wide - _MARGIN, 0.001), max(tall - _MARGIN, 0.001), ceil(2 * length(dx, dy)) or 1
    width, height = (world.board.width, world.board.height) if world.edges.rule == "wrap" else (0, 0)
    found = set(occupants.get(body.cell or (-1, -1), ()))
    for back in range(moments):
        rows = lines(body.y - dy * back / moments, tall)
        for x in lines(body.x - dx * back / moments, wide):
            for y in rows:
                found.update(occupants.get((x % width, y % height) if width else (x, y), ()))
    # Cutting a corner of its path is not being in that wall.
    return {each for each in found if each not in world.space.bodies or not _was_only_passed(world, body, each)}


def _was_only_passed(world: World, body: Body, solid: int) -> bool:
    collider = world.space.bodies[solid]
    return collider.body == "solid" and not collider.admits and solid not in world.at(*body.cell or (-1, -1))


def _collide(world: World, first: int, one: Body, second: int, two: Body) -> None:
    found = overlap(one, two, offset_to(world, (one.x, one.y), (two.x, two.y)))
    if found is None:
        return
    way, depth = found
    side = nearest_direction(*way)
    first_is_firm, second_is_firm = is_wall_to(world, first, second), is_wall_to(world, second, first)
    if not (first_is_firm or second_is_firm):
        share = share_of_first(one, two)
        _shove(world, first, one, way, -depth * share)
        _shove(world, second, two, way, depth * (1 - share))
        if trade_momentum(one, two, way):
            world.emit(Blocked(first, second, side))
            world.emit(Blocked(second, first, opposite(side)))
    # One that was made inside a solid, as a shot is in its gun, is let out.
    elif not overlap(one, two, offset_to(world, one.came_from, two.came_from)):
        entity, body, wall, out = (second, two, first, 1) if first_is_firm else (first, one, second, -1)
        _shove(world, entity, body, way, out * depth)
        come_up_against(world, entity, body, opposite(side) if out > 0 else side, wall, body.against)


def _shove(world: World, entity: int, body: Body, way: Vector, distance: float) -> None:
    for axis in (ACROSS, DOWNWARD):
        slide(world, entity, body, axis, way[axis] * distance)
        enter_cell(world, entity, body)
