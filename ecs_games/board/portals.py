"""Where portals lead."""

from ecs_games.board.paths import Ways
from ecs_games.components import Cell, Kind, Portal, Position
from ecs_games.core.world import World


def way_out_of(world: World, entrance: int, traveller: int | None) -> int | None:
    portal, kind = world.get(entrance, Portal), world.find(entrance, Kind)
    if traveller == entrance or (traveller and portal.only and not world.matches(traveller, portal.only)):
        return None
    others = world.every(portal.to or (kind.name if kind else "portal"))
    others = [other for other in others if other != entrance and world.has(other, Position)]
    return next((other for other in others if other > entrance), others[0] if others else None)


def reach(world: World, ways: Ways, starts: list[Cell]) -> set[Cell]:
    """The cells that can be got to from these, on foot and by portals."""
    found = ways.covered(ways.flood(starts))
    links = [
        (position.cell, world.get(way_out, Position).cell)
        for entrance, position, _ in world.query(Position, Portal)
        if (way_out := way_out_of(world, entrance, None))
    ]
    while beyond := [end for start, end in links if start in found and end not in found]:
        found.update(ways.covered(ways.flood(beyond)), beyond)
    return found
