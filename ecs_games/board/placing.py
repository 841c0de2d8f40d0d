"""Getting to a cell without a step: being made there, leaping there, or making room."""

from collections.abc import Collection

from ecs_games.board.fitting import EDGE, Mover, fits, is_solid, obstacles
from ecs_games.board.paths import Ways, ways_for
from ecs_games.components import Cell, Position, Pushable
from ecs_games.core.events import Crowded
from ecs_games.core.world import World

_FURTHEST_SEARCH = 10_000


def may_be_put(world: World, mover: Mover, cell: Cell, despite: Collection[int | None] = ()) -> bool:
    """Those whom a rule is about may yet be removed or moved by it, so they are given as `despite`."""
    return not obstacles(world, mover, cell, despite=despite.__contains__)


def leap(world: World, entity: int, cell: Cell, despite: Collection[int | None] = ()) -> bool:
    """Put an entity in any cell in which it fits. False if it does not, and so stays."""
    if not may_be_put(world, entity, cell, despite):
        return False
    world.get(entity, Position).cell = cell
    note_if_crowded(world, entity)
    return True


def note_if_crowded(world: World, entity: int, only_solid: bool = False) -> None:
    position = world.find(entity, Position)
    if position and (is_solid(world, entity) or not only_solid) and is_crowded(world, entity, position.cell):
        world.emit(Crowded(entity))


def is_crowded(world: World, entity: int, cell: Cell) -> bool:
    return any(each != EDGE for each in obstacles(world, entity, cell))


def nearest_room(world: World, entity: int, cell: Cell) -> Cell | None:
    """The nearest cell in which it fits: on this side of the walls if it can be, and else anywhere."""
    own = ways_for(world, entity)
    inside = obstacles(world, entity, cell)
    for despite in (
        lambda solid: own.despite(solid) or solid in (entity, *inside) or world.has(solid, Pushable),
        bool,
    ):
        ways, seen, frontier = Ways(world, own.traveller, despite), {cell}, [cell]
        for here in frontier:
            if here in world.board and fits(world, entity, here):
                return here
            beyond = [end for _, end in ways[here] if end not in seen and len(seen) < _FURTHEST_SEARCH]
            seen.update(beyond)
            frontier += beyond
    return None
