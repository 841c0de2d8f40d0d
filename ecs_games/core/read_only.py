"""Keep a game's own drawing, gauges and bots from changing the game, which would make it differ from its
replay."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress

from ecs_games.core.dice import Dice
from ecs_games.core.digest import fingerprint
from ecs_games.core.errors import GameError
from ecs_games.core.pack import Part
from ecs_games.core.world import World

_TRUSTED = nullcontext()


class _Watch:
    def __init__(self, world: World) -> None:
        self.frames: dict[str, int] = {}
        self.changed = world.watch("read only")


def read_only(world: World, part: Part) -> AbstractContextManager[None]:
    """Its dice are its own, and a resource that it only asks for is not kept. Any other change is refused."""
    return _TRUSTED if part.built_in else _watching(world, part)


@contextmanager
def _watching(world: World, part: Part) -> Iterator[None]:
    watch, dice, resources = world.kept(_Watch), world.random, set(world._resources)
    frame = watch.frames[part.name] = watch.frames.get(part.name, 0) + 1
    # Reading every field takes time, so that is done on ever fewer frames.
    thorough = frame.bit_count() == 1
    before = _state(world, thorough)
    watch.changed.clear()
    world.random = Dice(dice.state + world.tick)
    try:
        yield
    finally:
        world.random = dice
        for unasked in world._resources.keys() - resources:
            del world._resources[unasked]
            world._schedule.switch(unasked, False)
    if watch.changed or _state(world, thorough) != before:
        file, line = part.source
        raise GameError(
            f"{file}:{line}: {part.name} changes the world, which it may only look at; "
            "make the change in a system that runs in each tick, such as one of Phase.RULES"
        )


def _state(world: World, thorough: bool) -> object:
    fields = ""
    with suppress(GameError):
        if thorough:
            everything = [
                (0, world._resources.values()),
                *((e, each.values()) for e, each in world.snapshot().lively.items()),
            ]
            fields = fingerprint((), sorted(everything, key=lambda group: group[0]))
    return world.status, world.frozen_until, world.variables.copy(), len(world.log), fields
