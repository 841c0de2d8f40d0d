"""Travel: walking off one level into the next, and stepping clear of the door that one came by."""

from ecs_games.components import COMPASS, Neighbors, Player, Position, Start
from ecs_games.components.travel import OnThreshold
from ecs_games.core.events import Blocked
from ecs_games.core.schedule.system import Phase, Shifted, system
from ecs_games.core.world import World
from ecs_games.rules.effects.travel import depart
from ecs_games.rules.rulebook import EDGE


@system(Phase.COLLIDE, needs=OnThreshold, on=Shifted)
def leave_threshold(world: World) -> None:
    """Let doors to other levels work again once a player has left the cell where it arrived."""
    for entity, position, start, _ in world.query(Position, Start, OnThreshold):
        if position.cell != start.cell:
            world.remove(entity, OnThreshold)


@system(Phase.RULES, needs=Neighbors, on=Blocked, last=True)
def cross_edges(world: World) -> None:
    """Send a player who walks off the board to the level that lies on that side."""
    neighbors = world.resource(Neighbors)
    level_beyond = {way: getattr(neighbors, side) for side, way in COMPASS.items()}
    for bump in world.events(Blocked):
        walks_off = bump.by is None and world.has(bump.entity, Player)
        if walks_off and level_beyond.get(bump.direction) and world.status == "playing":
            depart(world, level_beyond[bump.direction], EDGE, bump.direction)
