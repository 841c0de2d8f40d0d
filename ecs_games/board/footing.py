"""What holds up something that `falls`."""

from ecs_games.board.fitting import EDGE, edge_rule, way_on
from ecs_games.components import AI, DOWN, Falls, Player, Position
from ecs_games.core.world import World


def supports(world: World, entity: int) -> list[int]:
    """The solids right under it, and the bottom of the board unless that removes it."""
    under = way_on(world, entity, world.get(entity, Position).cell, DOWN)[1]
    return [each for each in under if each != EDGE or edge_rule(world, entity) != "remove"]


def has_nothing_to_climb(world: World, entity: int) -> bool:
    """A player or an AI that `falls` can go up only from something. Whatever else goes up was thrown."""
    if not world.has(entity, Falls) or not (world.has(entity, Player) or world.has(entity, AI)):
        return False
    return not supports(world, entity)
