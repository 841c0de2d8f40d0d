"""Making room: what a rule has put inside a solid moves to the nearest cell in which it fits."""

from ecs_games.board.placing import is_crowded, nearest_room, put
from ecs_games.components import Cell, Kind, Position
from ecs_games.core.events import Crowded
from ecs_games.core.schedule.system import Phase, system
from ecs_games.core.world import World


# It waits for the end of the tick, since a later effect may yet take the solid away.
@system(Phase.RULES, on=Crowded, last=True)
def make_room(world: World) -> None:
    """Move what has been spawned, respawned or changed inside a solid."""
    crowded = list(dict.fromkeys(event.entity for event in reversed(world.events(Crowded))))
    # Moving one entity may free a cell for another, so repeat until none moves.
    while _move_crowded(world, crowded):
        pass


def _move_crowded(world: World, crowded: list[int]) -> bool:
    """Move each that has somewhere to go, and say whether any did."""
    has_moved, no_room = False, set[tuple[Kind, Cell]]()
    for entity in crowded:
        position, kind = world.find(entity, Position), world.find(entity, Kind)
        if position is None or (kind, position.cell) in no_room or not is_crowded(world, entity, position.cell):
            continue
        if room := nearest_room(world, entity, position.cell):
            put(world, entity, room)
            has_moved = True
        elif kind:
            # Others of this kind in this cell would find no room either, so skip their searches.
            no_room.add((kind, position.cell))
    return has_moved


@system(Phase.START, last=True)
def make_room_at_start(world: World) -> None:
    """Move what the `start` rules have left inside a solid."""
    make_room.function(world)
