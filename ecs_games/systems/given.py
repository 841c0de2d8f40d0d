"""Components that are given and taken during play, some of them only for a time."""

from ecs_games.components import Given
from ecs_games.components.declare import declaration_of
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
    component_type = world.component_types[name]
    declaration = declaration_of(component_type)
    for each in (*(declaration.requires if declaration else ()), component_type):
        set_tag(world, entity, each, True)
    set_tag(world, entity, Given, True)
    given = world.get(entity, Given)
    given.since[name] = world.tick
    given.ticks_left.pop(name, None)
    if ticks is not None:
        given.ticks_left[name] = ticks


def take_component(world: World, entity: int, name: str) -> None:
    world.remove(entity, world.component_types[name])
    if given := world.find(entity, Given):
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
