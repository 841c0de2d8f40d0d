"""Making room: what a rule has put inside a solid moves to the nearest cell in which it fits."""

from ecs_games.board.placing import is_crowded, nearest_room, put
from ecs_games.components import Kind, Position
from ecs_games.core.events import Crowded
from ecs_games.core.system import Phase, system
from ecs_games.core.world import World


# It waits for the end of the tick, since a later effect may yet take the solid away.
@system(Phase.RULES, on=Crowded, last=True)
def make_room(world: World) -> None:
    """Move what has been spawned, respawned or changed inside a solid."""
    # On a full board, one search for each kind is enough.
    hopeless: set[Kind | None] = set()
    for event in reversed(world.events(Crowded)):
        position, kind = world.find(event.entity, Position), world.find(event.entity, Kind)
        if position is None or kind in hopeless or not is_crowded(world, event.entity, position.cell):
            continue
        if room := nearest_room(world, event.entity, position.cell):
            put(world, event.entity, room)
            hopeless.clear()
        elif kind:
            hopeless.add(kind)


@system(Phase.START, last=True)
def make_room_at_start(world: World) -> None:
    """The same for the rules that run as a level begins."""
    make_room.function(world)
