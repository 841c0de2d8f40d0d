"""The arguments that effects take from Python: entities, places and times. A wrong one raises a clear error."""

from collections.abc import Iterable, Mapping
from numbers import Integral, Real
from operator import index
from typing import Any, TypeGuard

from ecs_games.components import Cell, Direction, Kind, Landmarks, Position
from ecs_games.components.values import DIRECTIONS
from ecs_games.core.errors import unknown
from ecs_games.core.world import World, just_removed
from ecs_games.rules.firing import RELATIVE_PLACES, Firing, Place

Targets = int | str | type | Iterable[int | str | type]
"""An entity, several, or all of a kind or with a component."""
Location = Cell | int | str | type | tuple[str | type, ...]
"""A cell, the cell of an entity, those of a kind or component, or a place of the rules such as `"random"`."""


def entities_of(world: World, who: Targets) -> list[int]:
    """Removed entities are left out."""
    if isinstance(who, str | type):
        return world.every(who)
    entities = who if type(who) is list else list(who) if isinstance(who, Iterable) else [who]
    if entities and isinstance(entities[0], str | type):
        return world.every(tuple(entities))  # type: ignore[arg-type]
    for each in entities:
        if type(each) is not int and not isinstance(each, Integral):
            raise TypeError(
                f"{each!r:.60} is not an entity; give its number, a kind's name or a component's class"
            )
    return list(filter(world.exists, entities))  # type: ignore[arg-type]


def names_entities(where: object) -> TypeGuard[int | type | tuple[str | type, ...]]:
    """Whether a location is given by what is there, and not as a cell or a place's name."""
    if isinstance(where, tuple):
        return bool(where) and all(isinstance(each, str | type) for each in where)
    return isinstance(where, int | type)


def located(world: World, who: Targets) -> list[Mapping[type, Any]]:
    """The components of each entity that has a Position, even one that was despawned in this tick."""
    if isinstance(who, int) and not world.exists(who):
        tables: list[Mapping[type, Any]] = [just_removed(world).get(who, {})]
    else:
        tables = list(map(world.entities.components, entities_of(world, who)))
    return [table for table in tables if Position in table]


def cells_of(world: World, where: Location, entity: int | None = None) -> list[Cell]:
    """A place such as `"ahead"` is relative to `entity`."""
    if names_entities(where):
        return [table[Position].cell for table in located(world, where)]
    return Firing(world, entity).cells(checked_place(world, where, entity))


def checked_place(world: World, where: Any, entity: int | None) -> Cell | str:
    if not isinstance(where, str):
        try:
            x, y = where
            return index(x), index(y)
        except (TypeError, ValueError):
            raise TypeError(f"{where!r:.60} is not a cell; give two whole numbers, such as (3, 4)") from None
    landmarks = (world.resources.find(Landmarks) or Landmarks()).cells
    known = (*world.pack.named(Place), *landmarks, *world.kinds, *world.component_types)
    if where not in known:
        raise ValueError(unknown("place", where, known))
    if where == "other" or (entity is None and where in RELATIVE_PLACES):
        raise ValueError(f'"{where}" is relative to an entity, and none is given; give a cell or an entity')
    return where


def kind_of(world: World, kind: str | Kind) -> Kind:
    if isinstance(kind, Kind):
        return kind
    if not isinstance(kind, str):
        raise TypeError(f"{kind!r:.60} is not a kind; give a kind's name, or make components with world.spawn")
    if kind not in world.kinds:
        raise ValueError(unknown("kind", kind, world.kinds))
    return world.kinds[kind]


def way_of(way: str | Direction, *words: str) -> str | Direction:
    """A direction, which may be given by name, or else one of the words."""
    if way in words or way in DIRECTIONS.values():
        return way
    if isinstance(way, str) and way in DIRECTIONS:
        return DIRECTIONS[way]
    raise ValueError(unknown("direction", str(way), (*words, *DIRECTIONS)))


def ticks_of(world: World, seconds: float) -> int:
    if not isinstance(seconds, int | float | Real):
        raise TypeError(f"a time is a number of seconds, and cannot be {seconds!r:.60}")
    if not 0 <= seconds < float("inf"):
        raise ValueError(f"a time is 0 seconds or more, and cannot be {seconds}")
    return world.ticks(seconds)
