"""Systems, and the order in which they run."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import esper

from ecs_games.core.pack import Part


class Phase(IntEnum):
    """The parts of a tick, in order. START runs once, when a level has been laid out."""

    START = 0
    INPUT = 1
    THINK = 2
    MOVE = 3
    COLLIDE = 4
    RULES = 5


class Restructured:
    """Not an event that can be read. As a system's `on`, it means any spawn, despawn, add or remove."""


@dataclass(frozen=True, eq=False)
class System(Part):
    """A function of the world, with when to run it."""

    sort = "system"
    phase: Phase = Phase.RULES
    needs: type | None = None
    on: tuple[type, ...] = ()
    while_frozen: bool = False
    last: bool = False
    may_call_esper: bool = True

    @property
    def runner(self) -> Callable[[Any], None]:
        """Its function, inside the world's esper context if it may call esper."""
        return self._run_with_esper if self.may_call_esper else self.function

    def _run_with_esper(self, world: Any) -> None:
        with world:
            self.function(world)


def system(
    phase: Phase = Phase.RULES,
    *,
    needs: type | None = None,
    on: type | tuple[type, ...] = (),
    while_frozen: bool = False,
    last: bool = False,
) -> Callable[[Callable[[Any], None]], System]:
    """Make a function of the world a system.

    It runs only while the world has the component or resource that it `needs`.
    With event types for `on`, it sleeps until one of them comes, and then runs even in a freeze.
    A `last` system runs after the others of its phase.
    """
    if not isinstance(phase, Phase):
        raise TypeError("@system takes a phase, as in @system(Phase.RULES)")
    events = on if isinstance(on, tuple) else (on,)

    def declare(function: Callable[[Any], None]) -> System:
        # Entering the esper context takes time, and the built-in systems never call esper.
        foreign = not function.__module__.startswith("ecs_games.")
        frozen_too = while_frozen or bool(events)
        return System(function.__name__, function, phase, needs, events, frozen_too, last, foreign)

    return declare


Runnable = System | esper.Processor | Callable[[Any], None]


def as_system(runnable: Runnable, phase: Phase = Phase.RULES) -> System:
    if isinstance(runnable, System):
        return runnable
    if isinstance(runnable, type):
        raise TypeError(f"{runnable.__name__} is a class; write {runnable.__name__}()")
    if not isinstance(runnable, esper.Processor):
        return System(getattr(runnable, "__name__", repr(runnable)), runnable, phase)
    process = runnable.process
    wants_time = any(
        parameter.default is parameter.empty and parameter.kind <= parameter.POSITIONAL_OR_KEYWORD
        for parameter in inspect.signature(process).parameters.values()
    )

    def run(world: Any) -> None:
        process(1 / world.rate) if wants_time else process()

    return System(type(runnable).__name__, run, getattr(runnable, "phase", phase))


class Slot:
    """A system's place in one world's schedule."""

    __slots__ = ("due", "index", "needed", "next", "run", "system", "wakeful", "while_frozen")

    def __init__(self, system: System, index: int) -> None:
        self.system, self.index = system, index
        self.due, self.wakeful, self.while_frozen = True, not system.on, system.while_frozen
        self.needed: object = False
        """True while there is what it needs: for a component, the live set of the entities that have one."""
        self.run = system.runner
        self.next: Slot | None = None
        """The next that is switched on. Unlike a list, a chain can be added to in the middle of a tick."""


class Schedule:
    """Phase by phase, and within a phase in the order of declaration."""

    def __init__(self, systems: list[System]) -> None:
        ordered = sorted(systems, key=lambda each: (each.phase, each.last))
        self.systems = systems
        self.at_start = [each for each in ordered if each.phase is Phase.START]
        ticking = [each for each in ordered if each.phase is not Phase.START]
        self.slots = [Slot(each, index) for index, each in enumerate(ticking)]
        self.listeners: dict[type, list[Slot]] = {}
        self._by_need: dict[type | None, list[Slot]] = {}
        for slot in self.slots:
            self._by_need.setdefault(slot.system.needs, []).append(slot)
        self._waiting = set(self._by_need)
        self.first: Slot | None = None
        self.switch(None, True)

    def switch(self, need: type | None, needed: object) -> None:
        for slot in self._by_need.get(need, ()):
            slot.needed = needed
        if need not in self._waiting:
            return
        self._waiting.remove(need)
        for slot in self._by_need[need]:
            for event_type in slot.system.on:
                self.listeners.setdefault(event_type, []).append(slot)
        self.first = None
        for slot in reversed(self.switched_on()):
            slot.next, self.first = self.first, slot

    def switched_on(self) -> list[Slot]:
        """Those whose need has been met at some time. The others are not even looked at in a tick."""
        return [slot for slot in self.slots if slot.system.needs not in self._waiting]
