"""What the inspector says of an entity: first what it is doing, and then what it is made of."""

from collections.abc import Iterator
from dataclasses import is_dataclass

from ecs_games.board.hitboxes import box_of, moves_freely
from ecs_games.components import AI, STILL, Given, Kind, Lifetime, Look, Looks, Position, Start, Velocity
from ecs_games.components.declare import key_for
from ecs_games.components.description import fields_of, is_built_in
from ecs_games.core.world import World
from ecs_games.scene.hooks import Describe
from ecs_games.shell.inspecting.formatting import (
    format_component,
    format_direction,
    format_entity,
    format_fields,
    format_time,
    format_value,
)
from ecs_games.shell.screen import Line

_UNLISTED = Kind | Start | Look | Looks | Given


def summary(world: World, entity: int) -> list[Line]:
    place = box_of(world, entity) or world.find(entity, Position)
    where = f"at {format_value(place.x)}, {format_value(place.y)}" if place else ""
    facts = (*_own_fields(world, entity), *_motion(world, entity), *_states(world, entity))
    return [
        Line(format_entity(world, entity), "warn", where),
        *(Line(f" {name.replace('_', ' ')}", value=value) for name, value in facts),
    ]


def component_lines(world: World, entity: int) -> Iterator[Line]:
    """As a game file would set them. What the built-in systems note for themselves is left out."""
    for part in world.entities.components(entity).values():
        if not isinstance(part, _UNLISTED):
            texts = format_fields(world, part)
            for field in fields_of(type(part)) if is_built_in(type(part)) else ():
                if field.is_state:
                    texts.pop(field.name, None)
            yield Line(format_component(key_for(type(part)), texts), hangs=True)


def _own_fields(world: World, entity: int) -> Iterator[tuple[str, str]]:
    for part in world.entities.components(entity).values():
        if not is_built_in(type(part)):
            yield from ((name, value) for name, value in format_fields(world, part).items() if value != '""')


def _motion(world: World, entity: int) -> Iterator[tuple[str, str]]:
    def speed(cells: float) -> str:
        return f"{cells:.1f} cells/s" if world.rate > 1 else f"{min(cells, 1):g} cell a turn"

    for describe in Describe.of(world, entity):
        yield from describe(world, entity)
    if (velocity := world.find(entity, Velocity)) and not moves_freely(world, entity):
        if velocity.heading != STILL:
            yield "heading", format_direction(velocity.heading)
            yield "speed", speed(velocity.speed)
        elif velocity.last != STILL:
            yield "last went", format_direction(velocity.last)
    if ai := world.find(entity, AI):
        if ai.target is not None:
            yield "target", f"{ai.target[0]}, {ai.target[1]}"
        if ai.plan is not None:
            yield "next turn", format_direction(ai.plan)


def _states(world: World, entity: int) -> Iterator[tuple[str, str]]:
    """The tags that it was not made with, and how long things have left."""
    kind, timed = world.find(entity, Kind), (world.find(entity, Given) or Given()).ticks_left
    for part in world.entities.components(entity).values():
        name, is_tag = key_for(type(part)), is_dataclass(part) and not fields_of(type(part))
        if name in timed:
            yield name, f"for {format_time(world, timed[name])}"
        elif is_tag and not (kind and kind.find(type(part))):
            yield name, "yes"
    if (lifetime := world.find(entity, Lifetime)) and lifetime.left is not None:
        yield "gone in", format_time(world, lifetime.left)
