"""The one answer to "can it be there?": footprints, solids, doors and the board's edge."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import filterfalse, repeat
from typing import TypeVar

from ecs_games.components import Cell, Collider, Direction, Edge, Kind, Position
from ecs_games.components.declare import key_for
from ecs_games.components.motion import EdgeRule
from ecs_games.components.values import Selector
from ecs_games.core.hooks import Hook
from ecs_games.core.space import ONE_CELL
from ecs_games.core.world import World

T = TypeVar("T")
Mover = int | Kind
"""An entity, or the kind of one that is not yet made."""
Footprint = tuple[Cell, ...]
Despite = Callable[[int], bool] | None
"""Picks out the solids that are not to count."""
NOBODY = 0
EDGE = -1
"""Stands among the obstacles for the edge of the board."""


class SlipsPast(Hook):
    """`(world, mover, solid)` gives True if that solid will be out of the way of this mover's step in time."""

    sort = "slips past"


def component_of(world: World, mover: Mover, component_type: type[T]) -> T | None:
    return world.find(mover, component_type) if isinstance(mover, int) else mover.find(component_type)


def footprint(world: World, mover: Mover) -> Footprint:
    collider = world.find(mover, Collider) if isinstance(mover, int) else mover.find(Collider)
    return collider.cells if collider else ONE_CELL


def is_solid(world: World, mover: Mover) -> bool:
    collider = component_of(world, mover, Collider)
    return collider is not None and collider.body == "solid"


def edge_rule(world: World, mover: Mover) -> EdgeRule:
    return (component_of(world, mover, Edge) or world.space.edges).rule


def cells_at(world: World, mover: Mover, cell: Cell) -> list[Cell]:
    """The cells that it would cover from there."""
    shape, (x, y) = footprint(world, mover), cell
    if shape == ONE_CELL:
        return [cell]
    return world.space.wrap([(x + dx, y + dy) for dx, dy in shape], component_of(world, mover, Edge))


def cells_of(world: World, entity: int) -> list[Cell]:
    return world.space.covered.get(entity) or [world.cell_of(entity) or world.get(entity, Position).cell]


def next_cell(world: World, cell: Cell, direction: Direction, mover: Mover = NOBODY) -> Cell | None:
    """The cell one step on, across the edge if that wraps. None where the edge is in the way."""
    x, y = end = cell[0] + direction[0], cell[1] + direction[1]
    board, edges = world.board, world.space.edges
    if 0 <= x < board.width and -edges.headroom <= y < board.height:
        return end
    if edges.hidden and edge_rule(world, mover) == "wrap":
        if cell in board and (x % board.width, y % board.height) in world.space.solids:
            return None
        if cell not in board and direction[0 if 0 <= cell[0] < board.width else 1]:
            return None  # There is no turning aside in a tunnel.
    return _past_the_edge(world, mover, end)


def _past_the_edge(world: World, mover: Mover, cell: Cell) -> Cell | None:
    headroom = world.space.edges.headroom
    if edge_rule(world, mover) != "wrap" or (headroom and not -headroom <= cell[1] < world.board.height):
        return None
    return world.space.wrap([cell], Edge("wrap"))[0]


def blockers(world: World, mover: Mover, cell: Cell, despite: Despite = None) -> list[int]:
    """The solids that keep it out of one cell."""
    space, found = world.space, []
    for solid in space.solids.get(cell, ()):
        if solid == mover or (despite and despite(solid)):
            continue
        for name in space.colliders[solid].admits:
            if _answers_to(world, mover, name):
                break
        else:
            found.append(solid)
    return found


def blocks(world: World, solid: int, mover: Mover) -> bool:
    """Whether it is solid, and does not admit the mover."""
    collider = world.space.colliders.get(solid)
    if collider is None or collider.body != "solid":
        return False
    return not (collider.admits and any(_answers_to(world, mover, name) for name in collider.admits))


def _answers_to(world: World, mover: Mover, name: Selector) -> bool:
    if not isinstance(mover, Kind):
        return world.matches(mover, name)
    if name == mover.name or name in mover.ancestors:
        return True
    if isinstance(name, tuple):
        return any(_answers_to(world, mover, each) for each in name)
    if isinstance(name, type):
        # A kind with no name stands for any traveller, and lists what it answers to as its ancestors.
        return mover.find(name) is not None or (not mover.name and key_for(name) in mover.ancestors)
    return name not in world.kinds and mover.find(world.component_types.get(name, Kind)) is not None


def obstacles(
    world: World, mover: Mover, cell: Cell, shape: Footprint | None = None, despite: Despite = None
) -> list[int]:
    """All that keeps it from being there, with its own footprint or with another."""
    (x, y), solids, found = cell, world.space.solids, []
    width, height, top = world.board.width, world.board.height, -world.space.edges.headroom
    for dx, dy in shape or footprint(world, mover):
        across, down = x + dx, y + dy
        if across < 0 or across >= width or down < top or down >= height:
            if (beyond := _past_the_edge(world, mover, (across, down))) is None:
                found.append(EDGE)
                continue
            across, down = beyond
        if (across, down) in solids:
            found += blockers(world, mover, (across, down), despite)
    return found


def fits(world: World, mover: Mover, cell: Cell, shape: Footprint | None = None) -> bool:
    """Whether it could be in this cell: all of it on the board, and none of it in a solid that blocks it."""
    return not obstacles(world, mover, cell, shape)


def probe_step(
    world: World, mover: Mover, cell: Cell, direction: Direction, despite: Despite = None
) -> tuple[Cell, Sequence[int]]:
    """Where a step would end, and all that is in its way."""
    space, board = world.space, world.board
    if mover in space.covered if type(mover) is int else footprint(world, mover) != ONE_CELL:
        return _probe_wide_step(world, mover, cell, direction, despite)
    x, y = end = cell[0] + direction[0], cell[1] + direction[1]
    if x < 0 or y < 0 or x >= board.width or y >= board.height:
        if (beyond := next_cell(world, cell, direction, mover)) is None:
            return cell, [EDGE]
        end = beyond
    if end not in space.solids:
        return end, ()
    stops = blockers(world, mover, end, despite)
    for holders, slips_past in SlipsPast.answers(world):
        if holders and type(mover) is int and mover in holders:
            stops = list(filterfalse(partial(slips_past, world, mover), stops))
    return end, stops


def _probe_wide_step(
    world: World, mover: Mover, cell: Cell, direction: Direction, despite: Despite
) -> tuple[Cell, Sequence[int]]:
    end = cell[0] + direction[0], cell[1] + direction[1]
    if end not in world.board and edge_rule(world, mover) == "wrap":
        [end] = world.space.wrap([end], Edge("wrap"))
    if world.space.edges.hidden:
        for each in cells_at(world, mover, cell):
            if next_cell(world, each, direction, mover) is None:
                return cell, [EDGE]
    return end, obstacles(world, mover, end, despite=despite)


def room_below(world: World, entity: int, cell: Cell, shape: Footprint, most: int | None = None) -> int:
    """How many rows a footprint could drop, up to `most`, before a solid or the bottom of the board."""
    (x, y), solids, board = cell, world.space.solids, world.board
    if most is None:
        most = board.height + world.space.edges.headroom
    for dx, dy in shape:
        if (dx, dy + 1) in shape:
            continue
        across, below = x + dx, y + dy + 1
        if not 0 <= across < board.width:
            [(across, _)] = world.space.wrap([(across, y)], world.find(entity, Edge))
        most = min(most, board.height - below)
        for taken in filter(solids.__contains__, zip(repeat(across), range(below, below + most))):
            if blockers(world, entity, taken):
                most = taken[1] - below
                break
    return max(most, 0)
