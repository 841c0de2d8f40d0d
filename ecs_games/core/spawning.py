"""Making entities from kinds."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from ecs_games.components import Cell, Falls, Kind, Position, Pushable, Start, Velocity
from ecs_games.components.declare import declaration_of
from ecs_games.components.description import FieldInfo, fields_of, is_built_in
from ecs_games.core.entities import Template
from ecs_games.core.esper_context import Components
from ecs_games.core.state.copying import duplicate, is_immutable

_MOVABLE = frozenset({Velocity, Pushable, Falls})


class _Prefab(NamedTuple):
    """What a kind's entities start from."""

    template: Template
    mutable: dict[type, Callable[[], object]]
    """The components of which each entity needs a copy of its own, with what makes one."""
    is_scenery: bool
    """Whether its entities are all alike, but for their cells."""


def components_of(kind: Kind, cell: Cell, extras: Components) -> Components:
    """The components for a new entity of a kind. The `extras` are added, or replace the kind's own."""
    prefab = _prefab_of(kind)
    components = prefab.template.copy()
    components[Position] = Position(*cell)
    for component_type, make_copy in prefab.mutable.items():
        components[component_type] = make_copy()
    if extras:
        components |= with_required(extras, components)
    if not _MOVABLE.isdisjoint(components):
        components[Start] = Start(cell)
    return components


def with_required(components: Components, present: Mapping[type, Any]) -> Components:
    """These components, and all that they require which is not `present` already."""
    found, unchecked = components.copy(), list(components)
    for component_type in unchecked:
        declaration = declaration_of(component_type)
        for required, settings in (
            declaration.required().items() if declaration and declaration.requires else ()
        ):
            if required not in found and required not in present:
                found[required] = duplicate(required(**settings))
                unchecked.append(required)
    return found


def scenery_template(kind: Kind) -> Template | None:
    """What the entities of a kind share, if they are all alike but for their cells."""
    prefab = _prefab_of(kind)
    return prefab.template if prefab.is_scenery else None


def _prefab_of(kind: Kind) -> _Prefab:
    if not kind.recipe:
        identity: Template = {Kind: kind, Position: None}
        template = identity | {type(each): each for each in kind.components} | identity
        mutable = {key: _copier(each) for key, each in template.items() if not is_immutable(each)}
        alike = not (mutable or kind.formulas) and _MOVABLE.isdisjoint(template)
        kind.recipe.append(_Prefab(template, mutable, alike))
    prefab: _Prefab = kind.recipe[0]
    return prefab


def _copier(component: object) -> Callable[[], object]:
    """Calling its class is quicker than `duplicate`, and will do for a built-in one of constants."""
    cls, fields = type(component), fields_of(type(component))
    values = {each: getattr(component, each.name) for each in fields} if is_built_in(cls) else {}
    if values and all(_can_be_passed(each, value) for each, value in values.items()):
        make = partial(cls, **{each.name: value for each, value in values.items() if value is not each.default})
        # A `__post_init__` may change what it is given.
        if make() == component:
            return make
    return partial(duplicate, component)


def _can_be_passed(field: FieldInfo, value: object) -> bool:
    return (field.is_setting or field.is_state) and (field.is_shared or duplicate(value) is value)
