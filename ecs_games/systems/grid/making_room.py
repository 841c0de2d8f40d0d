"""Making room: what a rule has put inside a solid moves to the nearest cell in which it fits."""

from ecs_games.board.placing import is_crowded, nearest_room, put
from ecs_games.components import Cell, Kind, Position
from ecs_games.core.events import Crowded
from ecs_games.core.system import Phase, system
from ecs_games.core.world import World


# It waits for the end of the tick, since a later effect may yet take the solid away.
@system(Phase.RULES, on=Crowded, last=True)
def make_room(world: World) -> None:
    """Move what has been spawned, respawned or changed inside a solid."""
    crowded = list(dict.fromkeys(event.entity for event in reversed(world.events(Crowded))))
    # One that moves may leave room for one that had found none.
    while _move_some(world, crowded):
        pass


def _move_some(world: World, crowded: list[int]) -> bool:
    has_moved, hopeless = False, set[tuple[Kind, Cell]]()
    for entity in crowded:
        position, kind = world.find(entity, Position), world.find(entity, Kind)
        if (
            position is None
            or (kind, position.cell) in hopeless
            or not is_crowded(world, entity, position.cell)
        ):
            continue
        if room := nearest_room(world, entity, position.cell):
            put(world, entity, room)
            has_moved = True
        elif kind:
            # One search is enough for a whole pile of them.
            hopeless.add((kind, position.cell))
    return has_moved


@system(Phase.START, last=True)
def make_room_at_start(world: World) -> None:
    """Move what the `start` rules have left inside a solid."""
    make_room.function(world)
