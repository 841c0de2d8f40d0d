"""Portals: step into one, and come out of the next."""

from ecs_games.board.fitting import cells_at, fits
from ecs_games.board.paths.portals import moved_by, way_through
from ecs_games.board.placing import put
from ecs_games.board.riding import riders_of
from ecs_games.components import Carrier, Cell, Portal, Position
from ecs_games.core.events import Moved, Signal
from ecs_games.core.system import Phase, system
from ecs_games.core.world import World


@system(Phase.MOVE, needs=Portal, on=Moved, each_cell=True)
def portals(world: World) -> None:
    """Send travellers on. Emit the signal `teleported`, about each and the portal that it left by."""
    steps = {step.entity: step for step in world.events(Moved)}.values()
    for step in steps:
        position = world.find(step.entity, Position)
        found = position and position.cell == step.end and way_through(world, step.entity, step.start, step.end)
        if found and not any(_bears_over(world, other, step) for other in steps):
            riders = riders_of(world, step.entity, step.end) if world.has(step.entity, Carrier) else []
            _send(world, [step.entity, *riders], *found)


def _bears_over(world: World, raft: Moved, rider: Moved) -> bool:
    """A long raft that has come out of a portal covers it, so those on its back do not go in again."""
    if not world.has(raft.entity, Carrier) or rider.end not in cells_at(world, raft.entity, raft.start):
        return False
    return rider.entity in riders_of(world, raft.entity, raft.end)


def _send(world: World, travellers: list[int], way_out: int, offset: Cell) -> None:
    for traveller in travellers:
        end = moved_by(world, traveller, world.get(traveller, Position).cell, offset)
        if fits(world, traveller, end):
            put(world, traveller, end)
            world.emit(Signal("teleported", traveller, way_out))
