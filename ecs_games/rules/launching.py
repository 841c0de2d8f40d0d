"""Set bodies going: by a rule, or as they are made."""

from ecs_games.board.angles import length, pointing
from ecs_games.board.bodies.geometry import angle_of, centre_of, offset_to, reconcile, set_course
from ecs_games.board.proximity import nearest
from ecs_games.components import STILL, Body, Direction, Position, Velocity
from ecs_games.components.values import Who
from ecs_games.rules.firing import Firing
from ecs_games.rules.rulebook import effect


@effect
def launch(
    firing: Firing, speed: float, who: Who = "self", *, angle: int | None = None, toward: Who | None = None
) -> None:
    """Set the speed of bodies: at an angle, toward the nearest of some, or else as they are going."""
    world = firing.world
    for entity in firing.entities(who):
        body, position = world.find(entity, Body), world.find(entity, Position)
        if body is None or position is None:
            continue
        reconcile(world, entity, position, body)
        way = (body.vx, body.vy) if body.vx or body.vy else pointing(body.angle)
        if angle is not None:
            way = pointing(angle)
        elif toward and (target := _nearest(firing, entity, position, toward)):
            way = offset_to(world, (body.x, body.y), centre_of(world, target))
        set_course(body, way, speed)


def _nearest(firing: Firing, entity: int, position: Position, who: str) -> int | None:
    world = firing.world
    if who in ("self", "other") or who in (firing.names or ()):
        return next((each for each in firing.entities(who) if world.has(each, Position)), None)
    return nearest(world, position.cell, who, but=entity)


def set_off(firing: Firing, entity: int, body: Body, heading: Direction | None) -> None:
    """One that is made in its maker's cell starts just where that one is.

    A heading turns one with a `launch`.
    """
    world, maker = firing.world, firing.bound("self").components.get(Body)
    if maker and maker.cell == world.get(entity, Position).cell:
        body.x, body.y = maker.x, maker.y
    if heading and body.launch:
        body.angle += angle_of(world, firing.entity, heading)
        world.get(entity, Velocity).heading = STILL


def turn_body(body: Body, way: str | Direction) -> None:
    """What `turn` does to a loose body."""
    speed = length(body.vx, body.vy)
    if way == "back":
        body.vx, body.vy = -body.vx, -body.vy
    elif not isinstance(way, str):
        set_course(body, way, speed)
