"""Who has met whom: by coming to share a cell, by passing through one, or by trading places."""

from collections import defaultdict

from ecs_games.board.fitting import cells_at
from ecs_games.components import Attached, Cell, Collider, Position
from ecs_games.core.events import Moved
from ecs_games.core.world import World

Pair = tuple[int, int]


def take_arrivals(world: World) -> set[int]:
    """The entities that have come to a new cell, by any means, since this was last asked."""
    arrivals = world.space.arrivals
    if arrivals:
        world.space.arrivals = set()
    return arrivals


def sharing_a_cell(world: World, entity: int) -> list[int]:
    occupants, wide = world.space.occupants, world.space.covered.get(entity)
    there = (
        [each for cell in wide for each in occupants[cell]]
        if wide
        else occupants[world.get(entity, Position).cell]
    )
    return [other for other in there if other != entity] if len(there) > len(wide or [entity]) else []


def trading_places(world: World, steps: list[Moved]) -> list[Pair]:
    """Those who have gone through each other, head-on."""
    met, taken = [], defaultdict[tuple[Cell, Cell], list[int]](list)
    for step in steps:
        for start, end in _strides(world, step):
            met += [(step.entity, other) for other in taken.get((end, start), ())]
            taken[start, end].append(step.entity)
    return [pair for pair in met if all((world.find(each, Collider) or Collider()).swaps for each in pair)]


def _strides(world: World, step: Moved) -> list[tuple[Cell, Cell]]:
    if step.entity not in world.space.covered:
        return [(step.start, step.end)]
    return list(
        zip(cells_at(world, step.entity, step.start), cells_at(world, step.entity, step.end), strict=True)
    )


def passing_through(world: World, steps: list[Moved]) -> list[Pair]:
    """Those who met in a cell at which one of them did not stop.

    All first steps are at one moment, and so on.
    """
    if len({step.entity for step in steps}) == len(steps):
        return []
    stopovers: dict[int, list[Cell]] = {}
    for step in steps:
        stopovers[step.entity] = [*stopovers[step.entity], step.start] if step.entity in stopovers else []
    met, passers = [], defaultdict[tuple[int, Cell], list[int]](list)
    for entity, cells in stopovers.items():
        for moment, cell in (
            (at, each) for at, stop in enumerate(cells) for each in cells_at(world, entity, stop)
        ):
            stopped = [other for other in world.at(*cell) if len(stopovers.get(other, ())) <= moment]
            met += [(entity, other) for other in (*stopped, *passers[moment, cell])]
            passers[moment, cell].append(entity)
    return met


def are_joined(world: World, first: int, second: int) -> bool:
    """One is attached to the other, or they are one and the same."""
    if first == second or not world.holders(Attached):
        return first == second
    return any((tie := world.find(a, Attached)) and tie.to == b for a, b in ((first, second), (second, first)))
