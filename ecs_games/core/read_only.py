"""Keep a game's own drawing, gauges and bots from changing it, which would make it differ from its replay."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress

from ecs_games.components import Position
from ecs_games.core.copying import never_changes
from ecs_games.core.dice import Dice
from ecs_games.core.digest import spell_component
from ecs_games.core.errors import GameError, SlipError
from ecs_games.core.pack import Part
from ecs_games.core.snapshot import Archive
from ecs_games.core.world import World

_TRUSTED = nullcontext()
# Reading fields takes time, so a world that has more to read than this is read on fewer of the calls.
_LETTERS_PER_CALL = 4000


class _Watch:
    def __init__(self, world: World) -> None:
        self.calls_to_skip: dict[Part, int] = {}
        self.changed = world.watch("read only")


def read_only(world: World, part: Part) -> AbstractContextManager[None]:
    """Its dice are its own, and a resource that it only asks for is not kept. Any other change is refused."""
    return _TRUSTED if part.built_in else _watching(world, part)


@contextmanager
def _watching(world: World, part: Part) -> Iterator[None]:
    watch, dice, resources = world.kept(_Watch), world.random, set(world._resources)
    asleep = [slot for slot in world._schedule.slots if not slot.due]
    skips = watch.calls_to_skip.get(part, 0)
    outline, fields = _outline(world), "" if skips else _fields(world)
    watch.calls_to_skip[part] = skips - 1 if skips else len(fields) // _LETTERS_PER_CALL
    watch.changed.clear()
    world.random = Dice(dice.state + world.tick)
    try:
        yield
    finally:
        world.random = dice
        for unasked in world._resources.keys() - resources:
            del world._resources[unasked]
            world._schedule.switch(unasked, False)
        for slot in asleep:
            slot.due = False
    if watch.changed or _outline(world) != outline or (not skips and _fields(world) != fields):
        raise SlipError(
            f"{part.name} changes the world, which it may only look at; "
            "make the change in a system that runs in each tick, such as one of Phase.RULES",
            *part.source,
        )


def _outline(world: World) -> object:
    clock = (world.tick, world.frozen_until, world.status)
    held = (list(map(id, world._resources.values())), list(map(id, world.bridge.processors)))
    return clock, held, world.edges, world.variables.copy(), len(world.log), repr(world.controls)


def _fields(world: World) -> str:
    """All that can change without the world hearing of it."""
    world._archive = world._archive or Archive(world)
    words = []
    for table in (world._resources, *world._archive.lively()):
        for cls, component in table.items():
            # What cannot be captured has no replay to spoil.
            with suppress(GameError):
                if cls is not Position and not never_changes(component):
                    words.append(spell_component(component))
    return "".join(words)
