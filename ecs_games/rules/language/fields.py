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
class FieldOwner:
    """A component that has a field of some name."""

    component: type
    sort: type
    """int, float, bool or str."""
    range: Between | None
    fallback: str | None = None


_SCALAR_FIELDS: dict[type, dict[str, FieldOwner]] = {}


def scalar_fields(component: type) -> dict[str, FieldOwner]:
    """The fields of a component that hold a number or text."""
    if component not in _SCALAR_FIELDS:
        found = {each.name: _owner_for(component, each) for each in fields_of(component)}
        _SCALAR_FIELDS[component] = {name: owner for name, owner in found.items() if owner}
    return _SCALAR_FIELDS[component]


def _type_of(component: type, field: FieldInfo) -> Any:
    """Where the annotation cannot be understood, the default says what the field holds."""
    hint = describe(component).known_hints[field.name]
    return type(field.default) if isinstance(hint, str) else hint


def _owner_for(component: type, field: FieldInfo) -> FieldOwner | None:
    hint = _type_of(component, field)
    if get_origin(hint) in (Union, UnionType) and len(get_args(hint)) == 2 and NoneType in get_args(hint):
        hint = next(each for each in get_args(hint) if each is not NoneType)
    sort, note = get_args(hint)[:2] if get_origin(hint) is Annotated else (hint, None)
    if sort not in (int, float, bool, str):
        return None
    return FieldOwner(component, sort, note if isinstance(note, Between) else None, field.fallback)


@dataclass(frozen=True, slots=True)
class Field:
    """A field's name, and the components that have it. A game's own components come first."""

    name: str
    owners: tuple[FieldOwner, ...]

    @property
    def is_text(self) -> bool:
        return all(owner.sort is str for owner in self.owners)

    @property
    def is_fractional(self) -> bool:
        return self.owners[0].sort is float

    @property
    def is_own(self) -> bool:
        return not is_built_in(self.owners[0].component)

    def owner_among(self, components: Mapping[type, Any]) -> FieldOwner | None:
        found = None
        for owner in self.owners:
            if owner.component not in components:
                continue
            if found is None:
                found = owner
            elif _rank(owner) == _rank(found):
                first, second = key_for(found.component), key_for(owner.component)
                raise GameError(
                    f"both {first} and {second} have a field {self.name}; write .{first}.{self.name}"
                )
        return found

    def read(self, components: Mapping[type, Any]) -> Any:
        """An entity that has no such field has 0."""
        owners = self.owners
        owner = (
            owners[0]
            if len(owners) == 1 and owners[0].component in components
            else self.owner_among(components)
        )
        value = getattr(components[owner.component], self.name) if owner else None
        if value is None and owner and owner.fallback:
            value = getattr(components[owner.component], owner.fallback)
        return value or ("" if self.is_text else 0)

    def write(self, world: World, entity: int, value: float) -> None:
        """An entity that has no such field is left alone."""
        components = world.entities.components(entity)
        owner = self.owner_among(components)
        value = round(value) if owner and owner.sort is int else value
        if owner and owner.component is Lifetime:
            if components[Lifetime].has_expired:
                return
            if self.name == "seconds":
                components[Lifetime].left = None
        if owner is None or getattr(component := components[owner.component], self.name) == value:
            return
        if owner.range and not owner.range.least <= value <= owner.range.most:
            limit = f"{owner.range.least:,} to {owner.range.most:,}"
            raise GameError(f"{self.name} cannot be {value:,}; keep it from {limit}, with min() and max()")
        if isinstance(component, Position):
            leap(world, entity, (int(value), component.y) if self.name == "x" else (component.x, int(value)))
            note_move_by_effect(world)
        elif describe(owner.component).is_frozen:
            world.add(entity, replace(component, **{self.name: owner.sort(value)}))
        else:
            setattr(component, self.name, owner.sort(value))
            world.entities.mark_changed(entity)


def _rank(owner: FieldOwner) -> tuple[bool, bool]:
    """A game's own field comes first, and a look's last: `angle` is a body's, where there is one."""
    return is_built_in(owner.component), owner.component is Look


def field_named(name: str, components: Mapping[str, type]) -> Field | None:
    owners = [owner for each in components.values() if (owner := scalar_fields(each).get(name))]
    # Plain x and y are always the cell. A body's own are body.x and body.y.
    owners = [owner for owner in owners if not (name in COORDINATES and is_built_in(owner.component))]
    owners.sort(key=_rank)
    owners += [FieldOwner(Position, int, None)] if name in COORDINATES else []
    return Field(name, tuple(owners)) if owners else None


def field_names(components: Mapping[str, type]) -> list[str]:
    ranked = sorted(components.values(), key=is_built_in)
    return list(dict.fromkeys([*COORDINATES, *(name for each in ranked for name in scalar_fields(each))]))
