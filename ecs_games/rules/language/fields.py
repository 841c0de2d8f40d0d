"""The fields of components, as rules read and write them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from ecs_games.board.placing import leap
from ecs_games.components import Lifetime, Look, Position
from ecs_games.components.declare import key_for
from ecs_games.components.description import FieldInfo, describe, fields_of, is_built_in
from ecs_games.components.values import Between
from ecs_games.core.errors import GameError
from ecs_games.core.world import World
from ecs_games.rules.turns import note_move_by_effect

COORDINATES = ("x", "y")


@dataclass(frozen=True, slots=True)
class Home:
    """A component that has a field of some name."""

    component: type
    sort: type
    """int, float, bool or str."""
    range: Between | None


_HOMES: dict[type, dict[str, Home]] = {}


def homes_in(component: type) -> dict[str, Home]:
    """The fields of a component that hold a number or text."""
    if component not in _HOMES:
        found = {each.name: _home(component, _type_of(component, each)) for each in fields_of(component)}
        _HOMES[component] = {name: home for name, home in found.items() if home}
    return _HOMES[component]


def _type_of(component: type, field: FieldInfo) -> Any:
    """Where the annotation cannot be understood, the default says what the field holds."""
    hint = describe(component).known_hints[field.name]
    return type(field.default) if isinstance(hint, str) else hint


def _home(component: type, hint: Any) -> Home | None:
    if get_origin(hint) in (Union, UnionType) and len(get_args(hint)) == 2 and NoneType in get_args(hint):
        hint = next(each for each in get_args(hint) if each is not NoneType)
    sort, note = get_args(hint)[:2] if get_origin(hint) is Annotated else (hint, None)
    if sort not in (int, float, bool, str):
        return None
    return Home(component, sort, note if isinstance(note, Between) else None)


@dataclass(frozen=True, slots=True)
class Field:
    """A field's name, and the components that have it. A game's own components come first."""

    name: str
    homes: tuple[Home, ...]

    @property
    def is_text(self) -> bool:
        return all(home.sort is str for home in self.homes)

    @property
    def is_fractional(self) -> bool:
        return self.homes[0].sort is float

    @property
    def is_own(self) -> bool:
        return not is_built_in(self.homes[0].component)

    def home_among(self, components: Mapping[type, Any]) -> Home | None:
        found = None
        for home in self.homes:
            if home.component not in components:
                continue
            if found is None:
                found = home
            elif _rank(home) == _rank(found):
                first, second = key_for(found.component), key_for(home.component)
                raise GameError(
                    f"both {first} and {second} have a field {self.name}; write .{first}.{self.name}"
                )
        return found

    def read(self, components: Mapping[type, Any]) -> Any:
        """An entity that has no such field has 0."""
        homes = self.homes
        home = homes[0] if len(homes) == 1 and homes[0].component in components else self.home_among(components)
        if home and home.component is Look and self.name == "size":
            return components[Look].size_in_cells
        return (getattr(components[home.component], self.name) if home else None) or ("" if self.is_text else 0)

    def write(self, world: World, entity: int, value: float) -> None:
        """An entity that has no such field is left alone."""
        components = world.entities.components(entity)
        home = self.home_among(components)
        value = round(value) if home and home.sort is int else value
        if home and home.component is Lifetime:
            if components[Lifetime].has_expired:
                return
            if self.name == "seconds":
                components[Lifetime].left = None
        if home is None or getattr(component := components[home.component], self.name) == value:
            return
        if home.range and not home.range.least <= value <= home.range.most:
            limit = f"{home.range.least:,} to {home.range.most:,}"
            raise GameError(f"{self.name} cannot be {value:,}; keep it from {limit}, with min() and max()")
        if isinstance(component, Position):
            leap(world, entity, (int(value), component.y) if self.name == "x" else (component.x, int(value)))
            note_move_by_effect(world)
        elif describe(home.component).is_frozen:
            world.add(entity, replace(component, **{self.name: home.sort(value)}))
        else:
            setattr(component, self.name, home.sort(value))
            world.entities.mark_changed(entity)


def _rank(home: Home) -> tuple[bool, bool]:
    """A game's own field comes first, and a look's last: `angle` is a body's, where there is one."""
    return is_built_in(home.component), home.component is Look


def field_named(name: str, components: Mapping[str, type]) -> Field | None:
    homes = [home for each in components.values() if (home := homes_in(each).get(name))]
    # Plain x and y are always the cell. A body's own are body.x and body.y.
    homes = [home for home in homes if not (name in COORDINATES and is_built_in(home.component))]
    homes.sort(key=_rank)
    homes += [Home(Position, int, None)] if name in COORDINATES else []
    return Field(name, tuple(homes)) if homes else None


def field_names(components: Mapping[str, type]) -> list[str]:
    ranked = sorted(components.values(), key=is_built_in)
    return list(dict.fromkeys([*COORDINATES, *(name for each in ranked for name in homes_in(each))]))
