"""Components that are given and taken during play. Gifts stack: the newest that holds a component sets it."""

from dataclasses import replace
from typing import Any

from ecs_games.board.heading import turn
from ecs_games.board.placing import note_if_crowded
from ecs_games.components import STILL, Collider, Edge, Given, Kind, Lifetime, Look, Looks, Velocity
from ecs_games.components.declare import declaration_of, key_for
from ecs_games.components.description import FieldInfo, fields_of, is_built_in
from ecs_games.components.lifecycle import GivenSpeed
from ecs_games.core.checks.arguments import check_values, not_a_class
from ecs_games.core.errors import unknown
from ecs_games.core.state.copying import duplicate
from ecs_games.core.world import World, check_look
from ecs_games.rules.effects.arguments import Targets, entities_of, ticks_of
from ecs_games.rules.hooks import OnGive


def give(world: World, who: Targets, gift: object, *, seconds: float | None = None) -> None:
    """Give entities a component, for good or for a time. Afterwards, each gets back what it had before.

    An instance such as `Shield(3)` takes the place of an entity's own. A class, or its name, is only added
    where it is missing. A kind's name gives all of that kind's components.
    """
    if isinstance(gift, int | float | tuple | list | None):
        raise TypeError(f"{gift!r:.60} is not a component; write give(world, entity, Shield())")
    instance = None if isinstance(gift, str | type) else gift
    if instance is not None:
        check_values({type(instance): instance})
        if isinstance(instance, Look):
            check_look(world, instance)
    name = _name_of(world, gift if isinstance(gift, str | type) else type(gift))
    ticks = None if seconds is None else ticks_of(world, seconds)
    for entity in entities_of(world, who) if ticks != 0 else ():
        give_component(world, entity, name, ticks, instance)


def take(world: World, who: Targets, gift: type | str) -> None:
    """Take a component from entities, by its class or its name, or take back a kind that was given."""
    if isinstance(gift, tuple | list):
        raise not_a_class("take", gift)
    if not isinstance(gift, str | type):
        raise TypeError(f"take needs a class or a name; write take(world, entity, {type(gift).__name__})")
    name = _name_of(world, gift)
    for entity in entities_of(world, who):
        take_component(world, entity, name)


def _name_of(world: World, gift: str | type) -> str:
    """Gifts are known by name. A class whose usual name means something else goes by its Python name."""
    if isinstance(gift, str):
        if gift not in world.kinds and gift not in world.component_types:
            raise ValueError(unknown("kind or component", gift, [*world.kinds, *world.component_types]))
        return gift
    name = key_for(gift)
    if world.component_types.setdefault(name, gift) is not gift or class_given(world, name) is None:
        name = gift.__name__
        world.component_types[name] = gift
    return name


def set_tag(world: World, entity: int, tag: type, wanted: bool) -> None:
    """Add or remove a component that has no fields, unless it is already so."""
    if world.has(entity, tag) == wanted:
        return
    if wanted:
        world.add(entity, tag())
    else:
        world.remove(entity, tag)


def give_component(
    world: World, entity: int, name: str, ticks: int | None = None, instance: Any = None
) -> None:
    """Give one entity a component, or all those of a kind. A timed gift never shortens an earlier one."""
    given = world.find(entity, Given) or Given()
    is_for_good = name in given.since and name not in given.ticks_left
    is_covered = name in given.since and _is_covered(world, entity, given, name)
    if instance is not None and _holds_values(instance):
        if is_for_good and ticks is not None:
            # The permanent gift counts as the entity's own, and comes back when the time is up.
            _forget(given, name, type(instance))
            given.beneath.pop(type(instance), None)
        ticks = ticks and max(ticks, given.ticks_left.get(name, 0))
        end_gift(world, entity, name)
        given.instances += (duplicate(instance),)
    elif is_for_good and is_covered:
        ticks = None
    elif is_for_good or (name not in given.since and _is_its_own(world, entity, name)):
        return
    if not world.has(entity, Given):
        world.add(entity, given)
    is_new = given.since.pop(name, None) is None
    given.since[name] = world.tick
    left = given.ticks_left.pop(name, 0)
    if ticks is not None:
        given.ticks_left[name] = max(ticks, left)
    if is_new or is_covered:
        _apply_gift(world, entity, given, _as_kind(world, entity, name))
    _mark_speed(world, entity, given)


def _is_covered(world: World, entity: int, given: Given, name: str) -> bool:
    """Whether a newer gift sets one of the same components. If so, giving it again puts it back on top."""

    def set_by(gift_name: str) -> set[type]:
        gift = _as_kind(world, entity, gift_name)
        return {type(each) for each in gift.components if _is_set_by(gift, type(each))}

    names = list(given.since)
    return any(set_by(name) & set_by(newer) for newer in names[names.index(name) + 1 :])


def _apply_gift(world: World, entity: int, given: Given, gift: Kind) -> None:
    for component in gift.components:
        overrides = _is_set_by(gift, type(component))
        had = world.find(entity, type(component))
        if had is None or overrides:
            given.beneath.setdefault(type(component), duplicate(had))
            _apply(world, entity, component, gift if overrides else None)
    for formula in gift.formulas:
        formula(world, entity)


def take_component(world: World, entity: int, name: str) -> None:
    """Taking a kind ends that gift. Taking a component removes it, whichever gifts provide it."""
    if component_type := class_given(world, name):
        world.remove(entity, component_type)
        (world.find(entity, Given) or Given()).beneath.pop(component_type, None)
    end_gift(world, entity, name)


def end_gift(world: World, entity: int, name: str) -> None:
    given = world.find(entity, Given)
    if given is None or name not in given.since:
        return
    gift = _as_kind(world, entity, name)
    _forget(given, name, class_given(world, name))
    for component_type in map(type, gift.components):
        if component_type in given.beneath:
            _restore(world, entity, given, component_type, gift)
    _mark_speed(world, entity, given)
    if not given.since:
        world.remove(entity, Given)


def instance_given(world: World, given: Given, name: str) -> Any:
    """The values that came with a gift, if any did."""
    return next((each for each in given.instances if type(each) is class_given(world, name)), None)


def _forget(given: Given, name: str, component_type: type | None) -> None:
    del given.since[name]
    given.ticks_left.pop(name, None)
    given.instances = tuple(each for each in given.instances if type(each) is not component_type)


def _holds_values(instance: object) -> bool:
    return bool(fields_of(type(instance)) or getattr(instance, "__dict__", None))


def _mark_speed(world: World, entity: int, given: Given) -> None:
    set_tag(world, entity, GivenSpeed, given.beneath.get(Velocity) is not None)


def _restore(world: World, entity: int, given: Given, component_type: type, ended: Kind) -> None:
    """Put back what a gift had replaced: the entity's own component, and then any other gifts of it."""
    gifts = (_as_kind(world, entity, name) for name in given.since)
    layers = [(found, gift) for gift in gifts if (found := gift.find(component_type)) is not None]
    own = given.beneath[component_type]
    setters = [(component, gift) for component, gift in layers if _is_set_by(gift, component_type)]
    if own is None and not layers:
        world.remove(entity, component_type)
    elif _is_set_by(ended, component_type):
        before, base = world.find(entity, component_type), own or layers[0][0]
        for component, kind in [(base, None if isinstance(base, Look | Looks) else ended), *setters]:
            _apply(world, entity, component, kind, again=True)
        if isinstance(before, Look) and (look := ended.find(Look)) and look.written is not None:
            # What the gift did not set stays as it is, since a rule may have changed it meanwhile.
            restored = {name: getattr(world.get(entity, Look), name) for name in look.written}
            world.add(entity, replace(before, **restored))
    if not (setters or (own is None and layers)):
        del given.beneath[component_type]


def _apply(world: World, entity: int, component: Any, kind: Kind | None, again: bool = False) -> None:
    """In a look or a velocity, a gift changes only the fields that it sets, so a mover keeps its progress."""
    if isinstance(component, Lifetime) and (world.find(entity, Lifetime) or component).has_expired:
        return
    for merge in world.pack.all(OnGive):
        if type(component) is merge.component and world.has(entity, merge.component):
            written = kind.written[merge.component] if kind and kind.written else None
            merge(world, entity, component, written, again)
            return
    if kind and isinstance(component, Look | Looks) and (beneath := world.find(entity, type(component))):
        component = component.over(beneath)  # type: ignore[arg-type]
    velocity = world.find(entity, Velocity) if isinstance(component, Velocity) else None
    if velocity is None:
        # `world.add` would also add the components that it requires, and those would outlast the gift.
        world.entities.add(entity, {type(component): duplicate(component)})
        if isinstance(component, Collider | Edge):
            note_if_crowded(world, entity, only_solid=True)
        return
    fields = kind.written[Velocity] if kind and kind.written else ("speed", "motion", "heading")
    for name in {"speed", "motion"}.intersection(fields):
        setattr(velocity, name, getattr(component, name))
    if "heading" in fields and component.heading != STILL and not again:
        turn(velocity, component.heading)


def class_given(world: World, name: str) -> type | None:
    """The component that a gift's name means, or None for a kind. A kind wins over a built-in component."""
    component_type = world.component_types.get(name)
    if name in world.kinds:
        return None if component_type is None or is_built_in(component_type) else component_type
    # A world that was built afresh, as for a saved game, has yet to learn the Python names that gifts go by.
    namesakes = (each for each in world.entities.types_in_use if each.__name__ == name)
    return component_type or next((each for each in namesakes if _name_of(world, each) == name), None)


def _is_its_own(world: World, entity: int, name: str) -> bool:
    """Whether the name is a component's, and the entity has that apart from any gift."""
    given, component_type = world.find(entity, Given), class_given(world, name)
    if component_type is None:
        return False
    only_lent = given is not None and given.beneath.get(component_type, True) is None
    return world.has(entity, component_type) and not only_lent


def _as_kind(world: World, entity: int, name: str) -> Kind:
    """A gift as a kind. The components that it only implies are added where the entity has none."""
    own, component_type = world.find(entity, Kind) or Kind(""), class_given(world, name)
    if component_type is None:
        return world.kinds[name]
    declaration = declaration_of(component_type)
    needed = declaration.required() if declaration else {}
    required = [own.find(each) or each(**values) for each, values in needed.items()]
    instance = instance_given(world, world.find(entity, Given) or Given(), name)
    if instance is None:
        return Kind(name, (*required, own.find(component_type) or component_type()), written={})
    changed = [each.name for each in fields_of(component_type) if _differs(instance, each)]
    return Kind(name, (*required, instance), written={component_type: changed})


def _differs(instance: object, field: FieldInfo) -> bool:
    value = getattr(instance, field.name)
    return value is not field.default and bool(value != field.default)


def _is_set_by(kind: Kind, component_type: type) -> bool:
    if kind.written is None:
        return True
    return component_type in kind.written and (component_type is not Velocity or bool(kind.written[Velocity]))
