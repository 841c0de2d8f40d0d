"""The effects that happen later. The timers are a resource, so they are rewound, cloned and saved."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Concatenate, ParamSpec

from ecs_games.core.checks.arguments import missing_call
from ecs_games.core.state.copying import duplicate
from ecs_games.core.world import World
from ecs_games.rules.effects.arguments import ticks_of

P = ParamSpec("P")


@dataclass(slots=True)
class Call:
    """A function of the world, with the rest of its arguments."""

    function: Callable[..., object]
    arguments: list[object]
    """Not a tuple, since a snapshot takes it that nothing in a built-in class's tuple can change."""
    keywords: dict[str, object]


@dataclass(slots=True)
class Timer:
    ticks: int
    payload: object
    """A Call to make, or else an event to emit."""


@dataclass(slots=True)
class Timers:
    """The timers that are running, in the order that they were set."""

    pending: list[Timer] = field(default_factory=list)


def later(world: World, seconds: float, event: object) -> None:
    """Emit an event after a time, and no sooner than the next tick. It is dropped if the level ends first."""
    if isinstance(event, type):
        raise missing_call(event, "an event")
    if isinstance(event, str):
        raise TypeError(f'a name is not an event; write Signal("{event}")')
    if callable(event):
        raise TypeError("later takes an event; to call a function later, write wait(world, seconds, function)")
    duplicate(event)  # So that what no snapshot could hold is refused at the caller's line.
    world.resource(Timers).pending.append(Timer(max(ticks_of(world, seconds), 1), event))


def wait(
    world: World,
    seconds: float,
    then: Callable[Concatenate[World, P], object],
    /,
    *arguments: P.args,
    **keywords: P.kwargs,
) -> None:
    """Call `then(world, *arguments)` after a time, as in `wait(world, 2, effects.respawn, hero)`.

    The call comes as a tick begins, before anything moves. To act after that tick's moves, as a rule's `wait`
    does, send an event with `later`.
    """
    if not callable(then) or isinstance(then, type):
        raise TypeError("wait takes a function of the world; for an event, write later(world, seconds, event)")
    if getattr(then, "__self__", None) is world:
        raise TypeError(f"wait passes the world itself; write World.{then.__name__}, with a capital W")
    if "<" in getattr(then, "__qualname__", "") and getattr(then, "__closure__", None):
        raise TypeError(
            "this function keeps variables of its own, which cannot be rewound or saved; "
            "pass them as arguments, as in wait(world, 2, explode, bomb)"
        )
    later(world, seconds, Call(then, list(arguments), keywords))


def freeze(world: World, seconds: float) -> None:
    """Stop the game for a time, starting with the next tick. The timers of `later` and `wait` pause too."""
    world.schedule.freeze(ticks_of(world, seconds))
