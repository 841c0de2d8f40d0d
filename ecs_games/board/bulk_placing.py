"""Placing many entities at once. The result is that of `world.place` for each in turn, but comes sooner."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from ecs_games.components import Cell, Kind, Look
from ecs_games.core.spawning import is_scenery, place_scenery
from ecs_games.core.world import World


def place_all(world: World, placings: Iterable[tuple[Kind, Cell]]) -> None:
    """For the things in a level's picture, which are only a few to a cell."""
    for are_scenery, run in groupby(placings, key=lambda placing: is_scenery(placing[0])):
        if are_scenery:
            place_scenery(world.entities, list(run), {})
        else:
            for kind, cell in run:
                world.place(kind, *cell)


def place_alike(world: World, kind: Kind, cells: Sequence[Cell], look: Look | None = None) -> Iterable[int]:
    """One in each cell, with any `look` in place of the kind's own."""
    if is_scenery(kind) and world.space.occupants.keys().isdisjoint(cells):
        return place_scenery(world.entities, [(kind, cell) for cell in cells], {Look: look} if look else {})
    return [world.place(kind, x, y, *filter(None, [look])) for x, y in cells]
