"""Placing many entities at once. The result is that of `world.place` for each in turn, but comes sooner."""

from collections.abc import Iterable, Sequence

from ecs_games.components import Cell, Kind, Look
from ecs_games.core.entities import Template
from ecs_games.core.spawning import scenery_template
from ecs_games.core.world import World


def place_all(world: World, placings: Iterable[tuple[Kind, Cell]]) -> None:
    """For the things in a level's picture, which are only a few to a cell."""
    # Scenery is numbered in its turn, and then made a kind at a time. A kind is known by its `id`.
    waiting: dict[int, tuple[Template, dict[int, Cell]]] = {}
    entity = first = world.entities.new_ids(0).start

    def make_scenery() -> None:
        world.entities.new_ids(entity - first)
        for template, cells in waiting.values():
            world.entities.create_many(template, cells)
        waiting.clear()

    for kind, cell in placings:
        group = waiting.get(id(kind))
        if group is None and (template := scenery_template(kind)):
            group = waiting[id(kind)] = template, {}
        if group:
            group[1][entity] = cell
            entity += 1
        else:
            make_scenery()
            world.place(kind, *cell)
            entity = first = world.entities.new_ids(0).start
    make_scenery()


def place_alike(world: World, kind: Kind, cells: Sequence[Cell], look: Look | None = None) -> Iterable[int]:
    """One in each cell, with any `look` in place of the kind's own."""
    template = scenery_template(kind)
    if template is None or not world.space.occupants.keys().isdisjoint(cells):
        return [world.place(kind, x, y, *filter(None, [look])) for x, y in cells]
    made = dict(zip(world.entities.new_ids(len(cells)), cells, strict=True))
    world.entities.create_many(template | {Look: look} if look else template, made)
    return made
