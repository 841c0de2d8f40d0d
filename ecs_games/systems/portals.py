"""Portals: step into one, and come out of the next."""

from ecs_games.board.fitting import cells_at, fits
from ecs_games.board.portals import way_out_of
from ecs_games.components import Cell, Edge, Portal, Position
from ecs_games.core.events import Moved, Signal
from ecs_games.core.system import Phase, system
from ecs_games.core.world import World


@system(Phase.MOVE, needs=Portal, on=Moved, each_cell=True)
def portals(world: World) -> None:
    """Send travellers on. Emit the signal `teleported`, about each and the portal that it left by."""
    for step in {step.entity: step for step in world.events(Moved)}.values():
        position = world.find(step.entity, Position)
        if position and position.cell == step.end and (found := _way_through(world, step)):
            way_out, position.cell = found
            world.emit(Signal("teleported", step.entity, way_out))


def _way_through(world: World, step: Moved) -> tuple[int, Cell] | None:
    """A wide traveller goes in by its front, and the same part of it comes out."""
    behind = cells_at(world, step.entity, step.start)
    for x, y in (cell for cell in cells_at(world, step.entity, step.end) if cell not in behind):
        for entrance in world.at(x, y, Portal):
            if way_out := way_out_of(world, entrance, step.entity):
                there = world.get(way_out, Position)
                [end] = world.fold(
                    [(step.end[0] + there.x - x, step.end[1] + there.y - y)], world.find(step.entity, Edge)
                )
                if fits(world, step.entity, end):
                    return way_out, end
    return None
