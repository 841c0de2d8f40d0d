"""Components that are given and taken during play, some of them only for a time."""

from ecs_games.components import Given, Kind, Velocity
from ecs_games.components.declare import declaration_of
from ecs_games.core.copying import duplicate
from ecs_games.core.schedule import Phase, system
from ecs_games.core.world import World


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
    given, is_bundle = world.find(entity, Given), name not in world.component_types
    had = bool(given and name in given.since) or (
        not is_bundle and world.has(entity, world.component_types[name])
    )
    if had and not (given and name in given.ticks_left):
        return
    for component in () if had else _gift(world, entity, name):
        if not (isinstance(component, Velocity) and world.has(entity, Velocity)):
            world.add(entity, duplicate(component))
    set_tag(world, entity, Given, True)
    given = world.get(entity, Given)
    given.since[name] = world.tick
    left = given.ticks_left.pop(name, 0)
    if ticks is not None:
        given.ticks_left[name] = max(ticks, left)


def _gift(world: World, entity: int, name: str) -> tuple[object, ...]:
    if name not in world.component_types:
        return world.kinds[name].components
    component_type = world.component_types[name]
    declaration = declaration_of(component_type)
    lacking = [each for each in (declaration.requires if declaration else ()) if not world.has(entity, each)]
    return tuple(_own(world, entity, each) or each() for each in (*lacking, component_type))


def _own(world: World, entity: int, component_type: type) -> object:
    """The component as the entity's kind has it."""
    kind = world.find(entity, Kind)
    return kind.find(component_type) if kind else None


def take_component(world: World, entity: int, name: str) -> None:
    given = world.find(entity, Given)
    if name in world.component_types:
        world.remove(entity, world.component_types[name])
    elif given and name in given.since:
        for component_type in map(type, world.kinds[name].components):
            if (own := _own(world, entity, component_type)) is None:
                world.remove(entity, component_type)
            elif component_type is not Velocity:
                world.add(entity, duplicate(own))
    if given:
        given.since.pop(name, None)
        given.ticks_left.pop(name, None)
        if not given.since:
            world.remove(entity, Given)


@system(Phase.RULES, needs=Given)
def expire_given(world: World) -> None:
    """Take back what was given for a time."""
    for entity, given in world.query(Given):
        for name in list(given.ticks_left):
            given.ticks_left[name] -= 1
            if given.ticks_left[name] <= 0:
                take_component(world, entity, name)
