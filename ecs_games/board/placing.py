"""Getting to a cell without a step: being made there, leaping there, or making room."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from ecs_games.board.contacts import sharing_a_cell
from ecs_games.board.fitting import EDGE, Mover, fits, is_solid, obstacles
from ecs_games.board.heading import forget_route
from ecs_games.board.paths.ways import Ways, ways_for
from ecs_games.components import Cell, Edge, Kind, Position, Pushable, Pusher, Start, Velocity
from ecs_games.core.events import Crowded
from ecs_games.core.world import World

_FURTHEST_SEARCH = 10_000


def may_be_put(world: World, mover: Mover, cell: Cell, despite: Collection[int | None] = ()) -> bool:
    """Those whom a rule is about may yet be removed or moved by it, so they are given as `despite`."""
    return not obstacles(world, mover, cell, despite=despite.__contains__)


def leap(world: World, entity: int, cell: Cell, despite: Collection[int | None] = ()) -> bool:
    """Put an entity in a cell if it fits there, and return whether it did. Solids in `despite` are ignored."""
    if not may_be_put(world, entity, cell, despite):
        return False
    put(world, entity, cell)
    note_if_crowded(world, entity)
    return True


def put(world: World, entity: int, cell: Cell) -> None:
    """Set it down in a cell that is known to have room."""
    world.get(entity, Position).cell = cell
    forget_route(world, entity)


def note_if_crowded(world: World, entity: int, only_solid: bool = False) -> None:
    if not world.space.has_shared_cells:
        return
    position = world.find(entity, Position)
    if position and (is_solid(world, entity) or not only_solid) and is_crowded(world, entity, position.cell):
        world.emit(Crowded(entity))


def crowd_out(world: World, entities: Iterable[int]) -> None:
    """They have come to stay, so a solid mover that one overlaps must make room. They yield to a fixture."""
    for entity in entities if world.space.has_shared_cells else ():
        for other in sharing_a_cell(world, entity):
            if is_solid(world, entity) and is_solid(world, other):
                note_if_crowded(world, other if world.has(other, Start) else entity)


def is_crowded(world: World, entity: int, cell: Cell) -> bool:
    return any(each != EDGE for each in obstacles(world, entity, cell))


def nearest_room(world: World, entity: int, cell: Cell) -> Cell | None:
    """The nearest cell in which it fits: on this side of the walls if it can be, and else anywhere."""
    inside = {entity, *obstacles(world, entity, cell)}

    def is_no_wall(solid: int) -> bool:
        return solid in inside or world.has(solid, Velocity) or world.has(solid, Pushable)

    # It pushes nothing on its way there.
    usual = ways_for(world, entity).traveller
    seeker = replace(usual, components=tuple(each for each in usual.components if not isinstance(each, Pusher)))
    if near := _first_room(world, entity, cell, Ways(world, seeker, is_no_wall)):
        return near
    # It may hang over an edge, from where it could take no step.
    start = (min(max(cell[0], 0), world.board.width - 1), min(max(cell[1], 0), world.board.height - 1))
    return _first_room(world, entity, start, Ways(world, Kind("", (Edge("block"),)), lambda _: True))


def _first_room(world: World, entity: int, start: Cell, ways: Ways) -> Cell | None:
    seen, frontier = {start}, [start]
    for cell in frontier:
        if cell in world.board and fits(world, entity, cell):
            return cell
        beyond = [end for _, end in ways[cell] if end not in seen and len(seen) < _FURTHEST_SEARCH]
        seen.update(beyond)
        frontier += beyond
    return None
