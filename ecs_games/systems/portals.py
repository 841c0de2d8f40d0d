"""Portals: step into one, and come out of the next."""

from ecs_games.board.fitting import fits
from ecs_games.board.placing import put
from ecs_games.board.portals import moved_by, way_through
from ecs_games.board.riding import riders_of
from ecs_games.components import Carrier, Portal, Position
from ecs_games.core.events import Moved, Signal
from ecs_games.core.system import Phase, system
from ecs_games.core.world import World


@system(Phase.MOVE, needs=Portal, on=Moved, each_cell=True)
def portals(world: World) -> None:
    """Send travellers on. Emit the signal `teleported`, about each and the portal that it left by."""
    for step in {step.entity: step for step in world.events(Moved)}.values():
        position = world.find(step.entity, Position)
        if position is None or position.cell != step.end:
            continue
        if found := way_through(world, step.entity, step.start, step.end):
            way_out, offset = found
            riders = riders_of(world, step.entity, step.end) if world.has(step.entity, Carrier) else []
            for traveller in (step.entity, *riders):
                end = moved_by(world, traveller, world.get(traveller, Position).cell, offset)
                if fits(world, traveller, end):
                    put(world, traveller, end)
                    world.emit(Signal("teleported", traveller, way_out))
