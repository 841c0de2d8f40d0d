"""Making room: what a rule has put inside a solid moves to the nearest cell in which it fits."""

from ecs_games.board.placing import is_crowded, nearest_room
from ecs_games.components import Position
from ecs_games.core.events import Crowded
from ecs_games.core.system import Phase, system
from ecs_games.core.world import World


# It waits for the end of the tick, since a later effect may yet take the solid away.
@system(Phase.RULES, on=Crowded, last=True)
def make_room(world: World) -> None:
    """Move what has been spawned, respawned or changed inside a solid."""
    for event in reversed(world.events(Crowded)):
        position = world.find(event.entity, Position)
        if position and is_crowded(world, event.entity, position.cell):
            position.cell = nearest_room(world, event.entity, position.cell) or position.cell


@system(Phase.START, last=True)
def make_room_at_start(world: World) -> None:
    """The same for the rules that run as a level begins."""
    make_room.function(world)
