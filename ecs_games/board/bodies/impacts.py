"""What a body does when it hits something."""

from ecs_games.board.angles import Vector, length, pointing, sign
from ecs_games.board.bodies.geometry import SKIN, halves, is_driven, offset_to
from ecs_games.board.fitting import EDGE, edge_rule
from ecs_games.components import Body, Deflector, Direction, Velocity
from ecs_games.core.world import World


def overlap(first: Body, second: Body, offset: Vector) -> tuple[Vector, float] | None:
    """With the second at this offset from the first: the way that would part them soonest, and how far."""
    (dx, dy), (wide, tall), (also_wide, also_tall) = offset, halves(first), halves(second)
    across, down = wide + also_wide - abs(dx), tall + also_tall - abs(dy)
    if across <= SKIN or down <= SKIN:
        return None
    if first.round and second.round and (gap := length(dx, dy)):
        return ((dx / gap, dy / gap), wide + also_wide - gap) if wide + also_wide - gap > SKIN else None
    return ((sign(dx) or 1, 0), across) if across < down else ((0, sign(dy) or 1), down)


def rebound(world: World, entity: int, body: Body, way: Direction, solid: int) -> None:
    """Come back off something that does not give."""
    bat = world.find(solid, Deflector)
    if bat and body.bounce:
        _deflect(world, body, world.get(solid, Body), bat.spread)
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
    offset, half = offset_to(world, (bat.x, bat.y), (ball.x, ball.y)), halves(bat)
    along = int(half[1] > half[0])
    off_centre = min(max(offset[along] / (half[along] + halves(ball)[along]), -1.0), 1.0)
    (sideways, up), speed = pointing(off_centre * spread), length(ball.vx, ball.vy) * ball.bounce
    away = -up * (sign(offset[1 - along]) or -1)
    ball.vx, ball.vy = (away * speed, sideways * speed) if along else (sideways * speed, away * speed)


def trade_momentum(first: Body, second: Body, way: Vector) -> bool:
    """Two loose bodies, as heavy as they are large. False if they are already parting."""
    closing = (first.vx - second.vx) * way[0] + (first.vy - second.vy) * way[1]
    if closing <= 0:
        return False
    kick, share = closing * (1 + min(first.bounce, second.bounce)), share_of_first(first, second)
    for body, change in ((first, -kick * share), (second, kick * (1 - share))):
        body.vx, body.vy = body.vx + way[0] * change, body.vy + way[1] * change
    return True


def share_of_first(first: Body, second: Body) -> float:
    """The part of a knock that moves the first."""
    (wide, tall), (also_wide, also_tall) = halves(first), halves(second)
    return also_wide * also_tall / (wide * tall + also_wide * also_tall)
