"""What a body's motion is reported as: Moved as it enters a cell, and Blocked as it meets a solid."""

from collections.abc import Mapping, Sequence

from ecs_games.board.angles import Vector, nearest_direction, sign
from ecs_games.board.bodies.geometry import cell_under
from ecs_games.board.bodies.impacts import closing_speed, exchange_momentum, normal_to, rebound
from ecs_games.board.bodies.sweeping import Slide
from ecs_games.board.fitting import EDGE, edge_rule
from ecs_games.components import Body, Direction, Position, Velocity
from ecs_games.components.values import opposite
from ecs_games.core.events import Blocked, Moved
from ecs_games.core.world import World

Contacts = Sequence[tuple[Direction, int]]


def hit_solid(world: World, entity: int, way: Direction, solid: int, was_against: Contacts = ()) -> None:
    """Bounce off a solid. Blocked is emitted when the contact begins, and not in every tick that it lasts."""
    body, theirs = world.get(entity, Body), world.find(solid, Body)
    if (way, solid) not in body.against:
        body.against += ((way, solid),)
        if (way, solid) not in was_against:
            impact = max(closing_speed(body, theirs, normal_to(world, body, theirs, way)), 0.0)
            world.emit(Blocked(entity, None if solid == EDGE else solid, way, impact))
    rebound(world, entity, body, way, solid)


def knock_apart(world: World, first: int, second: int, normal: Vector) -> bool:
    """Bounce two loose solids off each other, which is a bump for both. False if they are already parting."""
    one, two = world.get(first, Body), world.get(second, Body)
    impact = closing_speed(one, two, normal)
    if impact <= 0:
        return False
    exchange_momentum(one, two, normal)
    side = nearest_direction(*normal)
    world.emit(Blocked(first, second, side, impact))
    world.emit(Blocked(second, first, opposite(side), impact))
    return True


def report_pushes(world: World, slid: Slide, way: Direction, was_against: Mapping[int, Contacts]) -> list[int]:
    """Each pushed body bumps what pushed it, and a crushed one what it is pinned against.

    Give those whose speed this has changed.
    """
    hits = [(push.entity, opposite(way), push.by) for push in slid.pushes]
    hits += [(slid.crush[0], way, slid.crush[1])] if slid.crush else []
    rebounded = []
    for entity, side, solid in hits:
        body = world.get(entity, Body)
        speed = body.vx, body.vy
        # One that is outrunning its pusher, as in a jump off a lift, has only been helped along.
        if side == way or closing_speed(body, world.find(solid, Body), side) >= 0:
            hit_solid(world, entity, side, solid, was_against.get(entity, ()))
        enter_cell(world, entity)
        rebounded += [entity] if speed != (body.vx, body.vy) else []
    return rebounded


def enter_cell(world: World, entity: int) -> bool:
    """Bring its Position up to date, and say whether that has changed."""
    body = world.get(entity, Body)
    start = body.cell
    if start is None or (-0.5 <= body.x - start[0] < 0.5 and -0.5 <= body.y - start[1] < 0.5):
        return False
    way = sign(body.x - start[0], 0.4999999), sign(body.y - start[1], 0.4999999)
    body.cell = cell_under(world, entity, body)
    if body.cell == start:
        if edge_rule(world, entity) == "remove" and (way, EDGE) not in body.against:
            body.against += ((way, EDGE),)
            world.emit(Blocked(entity, None, way, max(closing_speed(body, None, way), 0.0)))
        return False
    world.get(entity, Position).cell = body.cell
    world.emit(Moved(entity, start, body.cell, way))
    if velocity := world.find(entity, Velocity):
        velocity.arrived = True
    return True
