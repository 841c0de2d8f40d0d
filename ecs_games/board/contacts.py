"""Who has met whom: by coming to share a cell, by passing through one, or by trading places."""

from collections import defaultdict

from ecs_games.board.fitting import cells_at
from ecs_games.components import Attached, Cell
from ecs_games.core.events import Moved
from ecs_games.core.hooks import Hook
from ecs_games.core.world import World

Pair = tuple[int, int]


class ContactFilter(Hook):
    """`(world, entity, other)` gives False if their meeting in a cell is not to be reported as Touched."""

    sort = "contact filter"


def sharing_a_cell(world: World, entity: int) -> list[int]:
    space, others = world.space, []
    for cell in space.covered.get(entity) or (world.cell_of(entity),):
        for other in space.occupants[cell]:  # type: ignore[index]
            if other != entity:
                others.append(other)
    return others


def trading_places(world: World, steps: list[Moved]) -> list[Pair]:
    """Those who have gone through each other, head-on."""
    met = []
    taken: dict[tuple[Cell, Cell], list[int]] = {}
    for step in steps:
        for start, end in (
            _strides(world, step) if step.entity in world.space.covered else [(step.start, step.end)]
        ):
            for other in taken.get((end, start), ()):
                met.append((step.entity, other))
            taken.setdefault((start, end), []).append(step.entity)
    return met


def _strides(world: World, step: Moved) -> list[tuple[Cell, Cell]]:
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


def in_order(world: World, met: list[Pair]) -> list[Pair]:
    """Each pair once, with the older first. What is attached does not meet its holder."""
    pairs = {(a, b) if a < b else (b, a) for a, b in met if a != b}
    for entity, attached in world.query(Attached):
        pairs -= {(entity, attached.to), (attached.to, entity)}
    for holders, allows in ContactFilter.answers(world):
        if holders:
            sides = [(pair, *side) for pair in sorted(pairs) for side in (pair, pair[::-1])]
            pairs -= {pair for pair, one, other in sides if one in holders and not allows(world, one, other)}
    return sorted(pairs)
