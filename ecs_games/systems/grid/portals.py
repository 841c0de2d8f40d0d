"""Portals: step into one, and come out of the next."""

from ecs_games.board.fitting import cells_at, fits
from ecs_games.board.paths.portals import moved_by, way_through
from ecs_games.board.placing import put
from ecs_games.board.riding import riders_of
from ecs_games.components import Carrier, Cell, Portal, Position
from ecs_games.core.events import Moved, Signal
from ecs_games.core.schedule.system import Phase, system
from ecs_games.core.world import World


@system(Phase.MOVE, needs=Portal, on=Moved, each_cell=True)
def portals(world: World) -> None:
    """Teleport entities that enter a portal.

    Emit the signal `teleported`, about each and the portal that it left by.
    """
    steps = {step.entity: step for step in world.events(Moved)}.values()
    for step in steps:
        position = world.find(step.entity, Position)
        found = position and position.cell == step.end and way_through(world, step.entity, step.start, step.end)
        if found and not any(_carries_across(world, other, step) for other in steps):
            riders = riders_of(world, step.entity, step.end) if world.has(step.entity, Carrier) else []
            _teleport(world, [step.entity, *riders], *found)


def _carries_across(world: World, carrier: Moved, rider: Moved) -> bool:
    """A long carrier that has come out of a portal still covers it, and its riders must not go in again."""
    return (
        world.has(carrier.entity, Carrier)
        and rider.end in cells_at(world, carrier.entity, carrier.start)
        and rider.entity in riders_of(world, carrier.entity, carrier.end)
    )


def _teleport(world: World, travellers: list[int], way_out: int, offset: Cell) -> None:
    for traveller in travellers:
        end = moved_by(world, traveller, world.get(traveller, Position).cell, offset)
        if fits(world, traveller, end):
            put(world, traveller, end)
            world.emit(Signal("teleported", traveller, way_out))
