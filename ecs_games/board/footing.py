"""What holds up something that `falls`."""

from ecs_games.board.fitting import EDGE, edge_rule, way_on
from ecs_games.components import DOWN, Position
from ecs_games.core.world import World


def supports(world: World, entity: int) -> list[int]:
    """The solids right under it, and the bottom of the board unless that removes it."""
    under = way_on(world, entity, world.get(entity, Position).cell, DOWN)[1]
    return [each for each in under if each != EDGE or edge_rule(world, entity) != "remove"]
