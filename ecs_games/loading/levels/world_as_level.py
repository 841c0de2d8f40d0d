"""Draw a world so that it can be read again: a picture, and the legend entries that it needs."""

import itertools
import string
from collections import Counter
from collections.abc import Iterator
from typing import Any

from ecs_games.board.fitting import is_solid
from ecs_games.components import Ground, Kind, Player, Position, Velocity
from ecs_games.components.declare import declaration_of
from ecs_games.components.description import settings_of
from ecs_games.components.values import DIRECTIONS
from ecs_games.core.errors import GameError
from ecs_games.core.world import World
from ecs_games.loading.language.legend import Legend

Thing = tuple[str, tuple[tuple[str, Any], ...]]
"""A kind's name, and the components that differ from the kind's: each is true, false or its changed fields."""
Stack = tuple[Thing, ...]
_DIRECTION_NAMES = {direction: name for name, direction in DIRECTIONS.items()}


def stacks_of(world: World) -> list[list[Stack]]:
    """What each cell holds, row by row."""
    names = {cls: name for name, cls in world.component_types.items()}
    rows: list[list[Stack]] = [[() for _ in range(world.board.width)] for _ in range(world.board.height)]
    for entity, position in world.query(Position):
        kind = world.find(entity, Kind)
        if kind is None or kind.name not in world.kinds:
            raise GameError(f"what is at {position.x},{position.y} is of no kind; make it with world.place")
        if position.cell in world.board:
            own = {type(each): each for each in world.entities.components(entity).values()}
            rows[position.y][position.x] += (_thing(world.kinds[kind.name], own, names),)
    return rows


def picture_of(world: World) -> tuple[list[str], dict[str, Any]]:
    """Its rows, and what must be added to its legend."""
    stacks, legend = stacks_of(world), world.resource(Legend)
    names = {cls: name for name, cls in world.component_types.items()}
    characters: dict[Stack, str] = {}
    for char, (first, *others) in legend.entries.items():
        if not others and not any(kind.formulas for kind in first):
            things = (_thing(world.kinds[k.name], {type(e): e for e in k.components}, names) for k in first)
            characters.setdefault(tuple(things), char)
    # A row that began with a space might be taken for a blank or an indented one.
    if " " not in legend.entries and all(row[0] for row in stacks):
        characters.setdefault((), " ")
    added: dict[str, Any] = {}
    cells = {stack: (x, y) for y, row in enumerate(stacks) for x, stack in enumerate(row)}
    for stack, _ in Counter(stack for row in stacks for stack in row).most_common():
        if stack not in characters:
            fitting = _characters_for(world, world.at(*cells[stack]), stack)
            char = characters[stack] = next(c for c in fitting if c not in added and c not in legend.entries)
            added[char] = _entry(stack[0]) if len(stack) == 1 else [_entry(thing) for thing in stack]
    return ["".join(characters[stack] for stack in row).rstrip() for row in stacks], added


def _thing(kind: Kind, own: dict[type, Any], names: dict[type, str]) -> Thing:
    changes: dict[str, Any] = {}
    for cls in dict.fromkeys([*map(type, kind.components), *own]):
        if cls not in names or not declaration_of(cls):
            continue
        usual: Any = kind.find(cls)
        if cls not in own:
            changes[names[cls]] = False
        elif changed := tuple(_changed_fields(kind, own[cls], usual)):
            changes[names[cls]] = changed
        elif usual is None:
            changes[names[cls]] = True
    return kind.name, tuple(sorted(changes.items()))


def _changed_fields(kind: Kind, component: Any, usual: Any) -> Iterator[tuple[str, Any]]:
    # A field that is an expression must be written out, even if its value equals the default.
    calculated = {getattr(getattr(each, "field", None), "name", None) for each in kind.formulas}
    if component == usual and not calculated:
        return
    cls: type = type(component)
    for field, _ in settings_of(cls).values():
        value = getattr(component, field.name)
        if value == getattr(usual, field.name, field.default) and field.name not in calculated:
            continue
        if isinstance(value, bool | int | float | str):
            yield field.name, value
        elif isinstance(component, Velocity) and value in _DIRECTION_NAMES:
            yield field.name, _DIRECTION_NAMES[value]
        elif value not in (None, (), [], {}):
            raise GameError(f"the {field.name} of a {kind.name} is not a number or a word; set it in a kind")


def _entry(thing: Thing) -> Any:
    name, changes = thing
    table = {key: value if isinstance(value, bool) else dict(value) for key, value in changes}
    return {"kind": name, **table} if table else name


def _characters_for(world: World, entities: tuple[int, ...], stack: Stack) -> Iterator[str]:
    """The customary ones first."""
    if any(world.has(each, Player) for each in entities):
        yield "@"
    elif all(world.has(each, Ground) for each in entities):
        yield from "._:~'^"
    elif is_solid(world, entities[-1]) and not world.has(entities[-1], Velocity):
        yield "#"
    letters = [char for char in (stack[-1][0] if stack else "") if char in string.ascii_letters]
    yield from (case for char in letters for case in (char.lower(), char.upper()))
    yield from string.ascii_letters
    yield from (char for char in map(chr, itertools.count(0xC0)) if char.isalpha())
