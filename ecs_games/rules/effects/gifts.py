"""Components that are given and taken during play. Gifts stack: the newest that holds a component sets it."""

from typing import Any

from ecs_games.board.heading import turn
from ecs_games.board.placing import note_if_crowded
from ecs_games.components import STILL, Collider, Edge, Given, Kind, Velocity
from ecs_games.components.declare import declaration_of
from ecs_games.components.description import is_built_in
from ecs_games.components.lifecycle import GivenSpeed
from ecs_games.core.state.copying import duplicate
from ecs_games.core.world import World
from ecs_games.rules.hooks import OnGive


def set_tag(world: World, entity: int, tag: type, wanted: bool) -> None:
    """Add or remove a component that has no fields, unless it is already so."""
    if world.has(entity, tag) == wanted:
        return
    if wanted:
        world.add(entity, tag())
    else:
        world.remove(entity, tag)


def give_component(world: World, entity: int, name: str, ticks: int | None = None) -> None:
    """The name may be a kind's, which gives its components. A gift for a time never shortens what is had."""
    given = world.find(entity, Given) or Given()
    if name in given.since and name not in given.ticks_left:
        return
    if (
        not _is_bundle(world, name)
        and name not in given.since
        and _is_its_own(world, entity, world.component_types[name])
    ):
        return
    if not world.has(entity, Given):
        world.add(entity, given)
    is_new = given.since.pop(name, None) is None
    given.since[name] = world.tick
    left = given.ticks_left.pop(name, 0)
    if ticks is not None:
        given.ticks_left[name] = max(ticks, left)
    for component, insists in _contents(world, entity, name).values() if is_new else ():
        had = world.find(entity, type(component))
        if had is None or insists:
            given.beneath.setdefault(type(component), duplicate(had))
            _apply(world, entity, component, world.kinds[name] if insists else None)
    for formula in world.kinds[name].formulas if is_new and _is_bundle(world, name) else ():
        formula(world, entity)
    _mark_speed(world, entity, given)


def take_component(world: World, entity: int, name: str) -> None:
    """A kind is taken as if its time were up. A component is taken outright, whatever holds it."""
    if not _is_bundle(world, name):
        world.remove(entity, world.component_types[name])
        (world.find(entity, Given) or Given()).beneath.pop(world.component_types[name], None)
    end_gift(world, entity, name)


def end_gift(world: World, entity: int, name: str) -> None:
    given = world.find(entity, Given)
    if given is None or name not in given.since:
        return
    del given.since[name]
    given.ticks_left.pop(name, None)
    for component_type, (_, insisted) in _contents(world, entity, name).items():
        if component_type in given.beneath:
            _restore(world, entity, given, component_type, insisted)
    _mark_speed(world, entity, given)
    if not given.since:
        world.remove(entity, Given)


def _mark_speed(world: World, entity: int, given: Given) -> None:
    set_tag(world, entity, GivenSpeed, given.beneath.get(Velocity) is not None)


def _restore(world: World, entity: int, given: Given, component_type: type, was_set: bool) -> None:
    """Show what lay under a gift: the entity's own component, and then any other gifts of it."""
    layers = [
        (name, *found) for name in given.since if (found := _contents(world, entity, name).get(component_type))
    ]
    own = given.beneath[component_type]
    setters = [(component, world.kinds[name]) for name, component, insists in layers if insists]
    if own is None and not layers:
        world.remove(entity, component_type)
    elif was_set:
        for component, kind in [(own or layers[0][1], None), *setters]:
            _apply(world, entity, component, kind, again=True)
    if not (setters or (own is None and layers)):
        del given.beneath[component_type]


def _apply(world: World, entity: int, component: Any, kind: Kind | None, again: bool = False) -> None:
    """A mover goes on from where it is, so of a velocity it takes only what the gift sets."""
    for merge in world.pack.all(OnGive):
        if type(component) is merge.component and world.has(entity, merge.component):
            written = kind.written[merge.component] if kind and kind.written else None
            merge(world, entity, component, written, again)
            return
    velocity = world.find(entity, Velocity) if isinstance(component, Velocity) else None
    if velocity is None:
        # Not `world.add`: what it requires is part of the gift, and must go when the gift does.
        world.entities.add(entity, {type(component): duplicate(component)})
        if isinstance(component, Collider | Edge):
            note_if_crowded(world, entity, only_solid=True)
        return
    fields = kind.written[Velocity] if kind and kind.written else ("speed", "motion", "heading")
    for name in {"speed", "motion"}.intersection(fields):
        setattr(velocity, name, getattr(component, name))
    if "heading" in fields and component.heading != STILL and not again:
        turn(velocity, component.heading)


def _is_bundle(world: World, name: str) -> bool:
    """Whether the name means a kind. A game's own kind wins over a built-in component."""
    component_type = world.component_types.get(name)
    return component_type is None or (name in world.kinds and is_built_in(component_type))


def _is_its_own(world: World, entity: int, component_type: type) -> bool:
    given = world.find(entity, Given)
    only_lent = given is not None and given.beneath.get(component_type, True) is None
    return world.has(entity, component_type) and not only_lent


def _contents(world: World, entity: int, name: str) -> dict[type, tuple[Any, bool]]:
    """A gift's components, and whether each replaces the entity's own or only stands in for want of one."""
    if _is_bundle(world, name):
        kind = world.kinds[name]
        return {type(each): (each, _is_set_by(kind, type(each))) for each in kind.components}
    own, component_type = world.find(entity, Kind) or Kind(""), world.component_types[name]
    declaration = declaration_of(component_type)
    needed = declaration.required() if declaration else {}
    needed[component_type] = {}
    return {each: (own.find(each) or each(**values), False) for each, values in needed.items()}


def _is_set_by(kind: Kind, component_type: type) -> bool:
    if kind.written is None:
        return True
    return component_type in kind.written and (component_type is not Velocity or bool(kind.written[Velocity]))
