"""Keep a game's own drawing, gauges and bots from changing it, which would make it differ from its replay."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress

from ecs_games.components import Position
from ecs_games.core.dice import Dice
from ecs_games.core.errors import GameError, UserCodeError
from ecs_games.core.pack import Part
from ecs_games.core.state.copying import is_immutable
from ecs_games.core.state.digest import spell_component
from ecs_games.core.world import World, archive_of

_TRUSTED = nullcontext()
# Reading fields takes time, so a world that has more to read than this is read on fewer of the calls.
_LETTERS_PER_CALL = 4000


def _calls_to_skip(_: World) -> dict[Part, int]:
    return {}


def read_only(world: World, part: Part) -> AbstractContextManager[None]:
    """Its dice are its own, and a resource that it only asks for is not kept. Any other change is refused."""
    return _TRUSTED if part.built_in else _watching(world, part)


@contextmanager
def _watching(world: World, part: Part) -> Iterator[None]:
    dice, resources, asleep = world.random, set(world.resources.by_type), world.schedule.save().asleep
    skips = world.cache.get(_calls_to_skip)
    reads_fields = not skips.get(part)
    outline, fields = _outline(world), _fields(world) if reads_fields else ""
    skips[part] = len(fields) // _LETTERS_PER_CALL if reads_fields else skips[part] - 1
    world.random = Dice(dice.state + world.tick)
    try:
        yield
    finally:
        world.random = dice
        for unasked in world.resources.by_type.keys() - resources:
            world.resources.remove(unasked)
        world.schedule.set_asleep(asleep)
    if _outline(world) != outline or (reads_fields and _fields(world) != fields):
        raise UserCodeError(
            f"{part.name} changes the world, which it may only look at; "
            "make the change in a system that runs in each tick, such as one of Phase.RULES",
            *part.source,
        )


def _outline(world: World) -> object:
    clock = (world.tick, world.schedule.frozen_until, world.status)
    counts = (world.entities.changes.count, len(world.events.log))
    held = (list(map(id, world.resources)), list(map(id, world.entities.esper.processors)))
    return clock, counts, held, world.variables.copy(), repr(world.controls)


def _fields(world: World) -> str:
    """All that can change without the world hearing of it."""
    dynamic = map(world.entities.components, world.cache.get(archive_of).dynamic())
    words = []
    for table in (world.resources.by_type, *dynamic):
        for cls, component in table.items():
            # What cannot be captured has no replay to spoil.
            with suppress(GameError):
                if cls is not Position and not is_immutable(component):
                    words.append(spell_component(component))
    return "".join(words)
