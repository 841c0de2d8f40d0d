"""Leaving the board: with the edge rule `remove`, an entity that runs off is despawned."""

from ecs_games.board.fitting import edge_rule
from ecs_games.core.events import Blocked
from ecs_games.core.schedule.system import Phase, system
from ecs_games.core.world import World


# It runs after the rules, so that `bumps = "edge"` still finds the entity.
@system(Phase.RULES, on=Blocked, last=True)
def leave_board(world: World) -> None:
    """Remove what has run off an edge that removes."""
    for blocked in world.events(Blocked):
        if blocked.by is None and edge_rule(world, blocked.entity) == "remove":
            world.despawn(blocked.entity)
