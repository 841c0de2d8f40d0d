"""Draw a world in the characters of its legend."""

from collections.abc import Mapping
from typing import Any

from ecs_games.components import Collider, Ground, Kind, Look, Player, Position, Velocity
from ecs_games.components.description import fields_of
from ecs_games.core.hooks import crowds
from ecs_games.core.printing import name_for
from ecs_games.core.world import World
from ecs_games.loading.formats.declare import SCENERY
from ecs_games.loading.language.legend import Legend, Stack

_Entries = list[tuple[str, Stack]]
"""Characters of the legend, with what each puts in a cell."""


def draw(world: World) -> list[str]:
    """The board in the legend's characters. An entity that has none is drawn as its initial, or as `?`."""
    legend = world.resources.find(Legend) or Legend()
    by_names: dict[frozenset[str], _Entries] = {}
    for char, stacks in sorted(legend.entries.items(), key=lambda entry: len(entry[1]) > 1):
        for stack in stacks:
            by_names.setdefault(frozenset(kind.name for kind in stack), []).append((char, stack))
    held = crowds(world)
    grid = [[" "] * world.board.width for _ in range(world.board.height)]
    for (x, y), entities in world.space.occupants.items():
        entities = tuple(
            each for each in entities if each not in held and world.find(each, Kind) is not SCENERY
        )
        if entities and (x, y) in world.board:
            grid[y][x] = _character(world, entities, legend, by_names)
    for (x, y), name in ((cell, crowd.kind) for crowd in held.values() for cell in crowd.cells):
        if (x, y) in world.board:
            grid[y][x] = by_names.get(frozenset([name]), [(name[0], ())])[0][0]
    return [legend.spell("".join(row)) for row in grid]


def _character(
    world: World,
    entities: tuple[int, ...],
    legend: Legend,
    by_names: dict[frozenset[str], _Entries],
) -> str:
    def name_of(entity: int) -> str:
        kind = world.find(entity, Kind)
        return kind.name if kind else "?"

    def height(entity: int) -> tuple[bool, ...]:
        plays, moves, blocks, shows = (world.has(entity, each) for each in (Player, Velocity, Collider, Look))
        return plays, moves, (blocks or shows) and not world.has(entity, Ground), blocks, shows

    ranked = sorted(entities, key=height)[::-1]
    top = ranked[0]
    if not world.has(top, Kind):
        return _character_without_kind(world.entities.components(top), legend)
    # The most that one character can show, with the topmost entity always among it.
    for depth in range(len(ranked), 0, -1):
        if options := by_names.get(frozenset(map(name_of, ranked[:depth]))):
            return _most_alike(world, ranked[:depth], options)
    if world.entities.components(top).keys() == {Kind, Position}:
        return " "
    initial = name_of(top)[0]
    return "?" if initial in legend.entries else initial


def _most_alike(world: World, entities: list[int], options: _Entries) -> str:
    """Several characters may be the same kinds, and differ in a field, a tag or how many there are."""
    if len(options) == 1:
        return options[0][0]
    kinds = [kind for _, stack in options for kind in stack]

    def distance(option: tuple[str, Stack]) -> tuple[int, int, int, int, bool]:
        stack, turned, differences, strangers = option[1], 0, 0, 0
        for entity in entities:
            own = world.get(entity, Kind)
            rivals, drawn = ([kind for kind in each if kind.name == own.name] for each in (kinds, stack))
            turned += min(_heads_another_way(world, entity, kind) for kind in drawn)
            differences += min(_count_differences(world, entity, kind, rivals) for kind in drawn)
            strangers += not any(kind is own for kind in drawn)
        # If its state fits several, choose the character that it was made from.
        is_reordered = [kind.name for kind in stack] != [
            world.get(each, Kind).name for each in sorted(entities)
        ]
        return abs(len(stack) - len(entities)), turned, differences, strangers, is_reordered

    return min(options, key=distance)[0]


def _heads_another_way(world: World, entity: int, kind: Kind) -> bool:
    """`>` and `<` say more by their heading than by any other field."""
    velocity, usual = world.find(entity, Velocity), kind.find(Velocity)
    return bool(velocity and usual and velocity.heading != usual.heading)


def _count_differences(world: World, entity: int, kind: Kind, rivals: list[Kind]) -> int:
    """In how many components and fields an entity is not as a kind would make it."""
    count = 0
    for cls in {type(component) for rival in rivals for component in rival.components}:
        present, usual = world.find(entity, cls), kind.find(cls)
        if present is None or usual is None:
            count += present is not usual
        elif present is not usual:
            names = (field.name for field in fields_of(cls) if field.is_setting)
            count += sum(getattr(present, name) != getattr(usual, name) for name in names)
    return count


def _character_without_kind(components: Mapping[type, Any], legend: Legend) -> str:
    """The character of a legend entry with the same components, or else an unused letter of its name."""
    types = components.keys() - {Position}
    alike = [
        (stacks[0][0].find(Look) != components.get(Look), -len(own), char)
        for char, stacks in legend.entries.items()
        if len(stacks[0]) == 1 and (own := set(map(type, stacks[0][0].components))) and own <= types
        if name_for(dict.fromkeys(own)) == name_for(components)
    ]
    if alike:
        return min(alike)[-1]
    name = name_for(components)
    if name == Position.__name__:
        return "?"
    name = components[Look].shape if name == Look.__name__ else name
    return next((letter for letter in name if letter not in legend.entries), "?")
