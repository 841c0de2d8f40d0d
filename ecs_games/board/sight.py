"""Who sees what, by symmetric shadowcasting: if one mover sees another, that one would see it too.

Each quarter of the view is swept a row at a time, outward, between two slopes. A slope is a fraction of whole
numbers, so the result is the same on every machine.
"""

from collections.abc import Iterator

from ecs_games.board.fitting import cells_of
from ecs_games.components import (
    COMPASS,
    Cell,
    Direction,
    Opaque,
    Player,
    Position,
    Seen,
    Sight,
    Transparent,
    Velocity,
)
from ecs_games.core.world import World

Slope = tuple[int, int]
"""So far across, for so far out."""


def field_of_view(world: World, origin: Cell, radius: int) -> set[Cell]:
    """The cells in sight, with the walls that bound them."""
    quarters = (_sweep(world, origin, way, radius, (-1, 1), (1, 1)) for way in COMPASS.values())
    cells = {origin}.union(*quarters)
    return {cell for cell in cells if cell in world.board and _is_within(origin, cell, radius)}


def sees(world: World, watcher: int, target: int) -> bool:
    """One with no `sight` sees any distance. It costs the cells between the two."""
    position, sight = world.find(watcher, Position), world.find(watcher, Sight)
    if position is None or not world.has(target, Position):
        return False
    return any(
        (sight is None or _is_within(position.cell, cell, sight.radius))
        and _is_in_line(world, position.cell, cell)
        for cell in cells_of(world, target)
    )


def is_dark(world: World) -> bool:
    """Whether the board is hidden, but for what the players see. It stays so when the last of them has gone."""
    if world.entities.having(Sight) and world.query(Position, Sight, Player):
        return True
    return world.resources.find(Seen) is not None and not world.entities.having(Player)


def players_view(world: World) -> frozenset[Cell] | None:
    """The cells that any player sees, or None where nothing is hidden."""
    if not is_dark(world):
        return None
    if viewers := world.query(Position, Sight, Player):
        views = (field_of_view(world, position.cell, sight.radius) for _, position, sight, _ in viewers)
        return frozenset().union(*views)
    return world.resource(Seen).in_view


def _is_within(origin: Cell, cell: Cell, radius: int) -> bool:
    # Half a cell more rounds the circle off.
    return (cell[0] - origin[0]) ** 2 + (cell[1] - origin[1]) ** 2 <= radius * (radius + 1)


def _is_in_line(world: World, origin: Cell, cell: Cell) -> bool:
    """Sweep only the sliver of the view in which the cell lies."""
    dx, dy = cell[0] - origin[0], cell[1] - origin[1]
    for way in COMPASS.values():
        out, across = dx * way[0] + dy * way[1], dy if way[0] else dx
        if out > 0 and abs(across) <= out:
            low, high = (max(2 * across - 1, -2 * out), 2 * out), (min(2 * across + 1, 2 * out), 2 * out)
            if cell in _sweep(world, origin, way, out, low, high):
                return True
    return cell == origin


def _sweep(world: World, origin: Cell, way: Direction, reach: int, low: Slope, high: Slope) -> Iterator[Cell]:
    beams = [(1, low, high)] if reach else []
    while beams:
        out, low, high = beams.pop()
        first = (2 * out * low[0] + low[1]) // (2 * low[1])
        last = -((high[1] - 2 * out * high[0]) // (2 * high[1]))
        was_open = False
        for across in range(first, last + 1):
            cell = (
                (origin[0] + way[0] * out, origin[1] + across)
                if way[0]
                else (origin[0] + across, origin[1] + way[1] * out)
            )
            blockers = _sight_blockers(world, cell)
            is_open = not blockers and cell in world.board
            # A wall shows if any light falls on it. Asking more of the rest is what makes sight symmetric.
            is_wall = any(not world.has(each, Velocity) for each in blockers)
            if is_wall or (across * low[1] >= out * low[0] and across * high[1] <= out * high[0]):
                yield cell
            edge = (2 * across - 1, 2 * out)
            if is_open and not was_open and across > first:
                low = edge
            elif was_open and not is_open and out < reach:
                beams.append((out + 1, low, edge))
            was_open = is_open
        if was_open and out < reach:
            beams.append((out + 1, low, high))


def _sight_blockers(world: World, cell: Cell) -> list[int]:
    """What is there that blocks sight."""
    solids = world.space.solids.get(cell, ())
    return [
        each
        for each in world.at(*cell)
        if (not world.has(each, Transparent) if each in solids else world.has(each, Opaque))
    ]
