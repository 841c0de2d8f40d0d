"""Portals: step into one, and come out of the next."""

from ecs_games.board.terrain import Ways, blocker
from ecs_games.components import Cell, Kind, Portal, Position
from ecs_games.core.events import Moved, Signal
from ecs_games.core.schedule import Phase, system
from ecs_games.core.world import World


@system(Phase.MOVE, needs=Portal, on=Moved)
def portals(world: World) -> None:
    """Send travellers on. Emit the signal `teleported`, about each and the portal that it left by."""
    for step in {step.entity: step for step in world.events(Moved)}.values():
        position = world.find(step.entity, Position)
        for entrance in world.at(*step.end, Portal) if position and position.cell == step.end else ():
            way_out = _way_out(world, entrance, step.entity)
            cell = world.get(way_out, Position).cell if way_out else None
            if position and cell and blocker(world, step.entity, cell) is None:
                position.cell = cell
                world.emit(Signal("teleported", step.entity, way_out))
                break


def _way_out(world: World, entrance: int, traveller: int | None) -> int | None:
    portal, kind = world.get(entrance, Portal), world.find(entrance, Kind)
    if traveller == entrance or (traveller and portal.only and not world.matches(traveller, portal.only)):
        return None
    others = world.every(portal.to or (kind.name if kind else "portal"))
    others = [other for other in others if other != entrance and world.has(other, Position)]
    return next((other for other in others if other > entrance), others[0] if others else None)


def reach(world: World, ways: Ways, starts: list[Cell]) -> set[Cell]:
    """The cells that can be got to from these, on foot and by portals."""
    found = set(ways.flood(starts))
    links = [
        (position.cell, world.get(way_out, Position).cell)
        for entrance, position, _ in world.query(Position, Portal)
        if (way_out := _way_out(world, entrance, None))
    ]
    while beyond := [end for start, end in links if start in found and end not in found]:
        found.update(ways.flood(beyond))
    return found
