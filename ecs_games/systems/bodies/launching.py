"""The effect that sets bodies going."""

from ecs_games.board.angles import pointing
from ecs_games.board.bodies.geometry import centre_of, offset_to, set_course, sync_position
from ecs_games.board.proximity import nearest
from ecs_games.components import Body, Position
from ecs_games.core.world import World
from ecs_games.rules.effects.arguments import Targets, entities_of


def launch(
    world: World, who: Targets, speed: float, *, angle: int | None = None, toward: Targets | None = None
) -> None:
    """Set the speed of bodies: at an angle, toward the nearest of some, or else as they are going."""
    targets = [] if toward is None or isinstance(toward, str | type) else entities_of(world, toward)
    for entity in entities_of(world, who):
        body, position = world.find(entity, Body), world.find(entity, Position)
        if body is None or position is None:
            continue
        sync_position(world, entity, position, body)
        way = (body.vx, body.vy) if body.vx or body.vy else pointing(body.angle)
        if angle is not None:
            way = pointing(round(angle))
        elif target := (
            nearest(world, position.cell, toward, but=entity)
            if isinstance(toward, str | type)
            else _nearest_of(world, entity, body, targets)
        ):
            way = offset_to(world, (body.x, body.y), centre_of(world, target))
        set_course(body, way, speed)


def _nearest_of(world: World, entity: int, body: Body, targets: list[int]) -> int | None:
    def distance_squared(target: int) -> float:
        dx, dy = offset_to(world, (body.x, body.y), centre_of(world, target))
        return dx * dx + dy * dy

    placed = (each for each in targets if each != entity and world.has(each, Position))
    return min(placed, key=distance_squared, default=None)
