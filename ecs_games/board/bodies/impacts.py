"""What a body does when it hits something."""

from math import prod

from ecs_games.board.angles import Vector, length, pointing, scaled, sign
from ecs_games.board.bodies.geometry import SKIN, half_size, is_driven, offset_to
from ecs_games.board.fitting import EDGE, edge_rule
from ecs_games.components import Body, Deflector, Direction, Velocity
from ecs_games.core.world import World


def overlap(first: Body, second: Body, offset: Vector) -> tuple[Vector, float] | None:
    """The normal and depth of their overlap, with the second at this offset from the first, or None."""
    (dx, dy), first_half, second_half = offset, half_size(first), half_size(second)
    reach_x, reach_y = first_half[0] + second_half[0], first_half[1] + second_half[1]
    across, down = reach_x - abs(dx), reach_y - abs(dy)
    if across <= SKIN or down <= SKIN:
        return None
    if first.round and second.round and (gap := length(dx, dy)):
        return ((dx / gap, dy / gap), reach_x - gap) if reach_x - gap > SKIN else None
    return ((sign(dx) or 1, 0), across) if across < down else ((0, sign(dy) or 1), down)


def normal_to(world: World, body: Body, other: Body | None, way: Vector) -> Vector:
    """The way in which a body presses on what it has hit. Two circles meet along the line between them."""
    if other and body.round and other.round:
        return scaled(*offset_to(world, (body.x, body.y), (other.x, other.y)), 1.0)
    return way


def closing_speed(body: Body, other: Body | None, normal: Vector) -> float:
    """How fast it is going into another body, or into something that stands still."""
    vx, vy = (body.vx - other.vx, body.vy - other.vy) if other else (body.vx, body.vy)
    return vx * normal[0] + vy * normal[1]


def rebound(world: World, entity: int, body: Body, way: Direction, solid: int) -> None:
    """Bounce off an immovable solid."""
    bat = world.find(solid, Deflector)
    if bat and body.bounce:
        _deflect(world, body, world.get(solid, Body), bat.spread)
        return
    normal = normal_to(world, body, world.find(solid, Body), way)
    if normal != way:
        change = max(closing_speed(body, None, normal), 0) * (1 + body.bounce)
        body.vx, body.vy = body.vx - normal[0] * change, body.vy - normal[1] * change
        return
    bounce, velocity = body.bounce, world.find(entity, Velocity)
    if solid == EDGE and edge_rule(world, entity) == "bounce":
        bounce = bounce or 1.0
        if velocity and is_driven(world, entity):
            across, down = velocity.heading
            velocity.heading = -across if across == way[0] else across, -down if down == way[1] else down
    if way[0] * body.vx > 0:
        body.vx *= -bounce
    if way[1] * body.vy > 0:
        # A hop that gravity would undo at once is no hop, so it comes to rest.
        body.vy = -body.vy * bounce if abs(body.vy) * bounce > 2 * body.gravity / world.rate else 0.0


def _deflect(world: World, ball: Body, bat: Body, spread: float) -> None:
    offset, half = offset_to(world, (bat.x, bat.y), (ball.x, ball.y)), half_size(bat)
    along = int(half[1] > half[0])
    off_centre = min(max(offset[along] / (half[along] + half_size(ball)[along]), -1.0), 1.0)
    (sideways, up), speed = pointing(off_centre * spread), length(ball.vx, ball.vy) * ball.bounce
    away = -up * (sign(offset[1 - along]) or -1)
    ball.vx, ball.vy = (away * speed, sideways * speed) if along else (sideways * speed, away * speed)


def exchange_momentum(first: Body, second: Body, way: Vector) -> None:
    """Bounce two loose bodies apart, with their areas as masses."""
    closing = closing_speed(first, second, way)
    impulse, share = closing * (1 + min(first.bounce, second.bounce)), share_of_first(first, second)
    for body, change in ((first, -impulse * share), (second, impulse * (1 - share))):
        body.vx, body.vy = body.vx + way[0] * change, body.vy + way[1] * change


def share_of_first(first: Body, second: Body) -> float:
    """The first body's share of an impulse: the lighter it is, the more it takes."""
    first_mass, second_mass = prod(half_size(first)), prod(half_size(second))
    return second_mass / (first_mass + second_mass)
