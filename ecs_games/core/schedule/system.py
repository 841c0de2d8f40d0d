"""Systems: functions of the world, with when to run them."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from operator import attrgetter, methodcaller
from typing import Any

from ecs_games.components.description import is_built_in
from ecs_games.core.esper_context import Processor
from ecs_games.core.pack import Part

__tracebackhide__ = True


class Phase(IntEnum):
    """The parts of a tick, in order. START runs once, as a level begins, and RENDER once for each frame."""

    START = 0
    INPUT = 1
    THINK = 2
    MOVE = 3
    COLLIDE = 4
    RULES = 5
    RENDER = 6


class Wakeup:
    """Something other than an event that a system can sleep `on`. It cannot be read."""


class Restructured(Wakeup):
    """Any spawn, despawn, add or remove, or a new resource."""


class Shifted(Wakeup):
    """Any change of a Position."""


class BetweenCells(Wakeup):
    """It never comes, so an `each_cell` system that is `on` it sleeps through its own turn."""


class SeveralPresses(Wakeup):
    """More than one action is to count in this tick."""


@dataclass(frozen=True, eq=False)
class System(Part):
    """What `@system` makes of a function."""

    sort = "system"
    phase: Phase = Phase.RULES
    needs: type | None = None
    on: tuple[type, ...] = ()
    while_frozen: bool = False
    last: bool = False
    each_cell: bool = False
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    replaces: str | None = None
    follows_phase: bool = False
    """No phase was given, so it takes that of the system that it names."""

    def __call__(self, world: Any, /, *canvas: object) -> Any:
        return self.function(world, *canvas)

    @cached_property
    def processor(self) -> Processor | None:
        return self.function.processor if isinstance(self.function, _Processing) else None

    @cached_property
    def built_in(self) -> bool:
        return is_built_in(self.function) and self.processor is None

    @property
    def runner(self) -> Callable[..., None]:
        # Listening for `esper.*` calls takes time, and the built-in systems make none.
        return self.function if self.built_in else self._run_with_esper

    def _run_with_esper(self, world: Any, *canvas: object) -> None:
        listed, schedule = world.entities.esper.as_listed, world.schedule
        has_moved = schedule.before_own_system()
        was_hidden, listed.is_hidden = listed.is_hidden, self.phase is not Phase.START
        try:
            with world:
                self.function(world, *canvas)
        finally:
            listed.is_hidden = was_hidden
        if has_moved is not None:
            schedule.after_own_system(has_moved)

    def check(self) -> "System":
        self.check_call(*("world", "canvas")[: 1 + (self.phase is Phase.RENDER)])
        if inspect.isgeneratorfunction(self.function):
            raise TypeError(f"the system {self.name} would never run, since it yields; use world.emit")
        return self


class Renderer(Part):
    """`(world, systems)` runs some RENDER systems on a new canvas, and gives the Scene. `world.run` uses it."""

    sort = "renderer"


Named = str | Callable[..., Any]


def system(
    phase: Phase | None = None,
    *,
    needs: type | None = None,
    on: type | tuple[type, ...] = (),
    while_frozen: bool = False,
    last: bool = False,
    each_cell: bool = False,
    before: Named | Iterable[Named] = (),
    after: Named | Iterable[Named] = (),
    replaces: Named | None = None,
) -> Callable[[Callable[..., None]], System]:
    """Declare a system: a function that takes the world.

    Its phase is RULES, or else that of a system that it names. With no arguments, the brackets may be left out.

    It runs only while the world has the component or resource that it `needs`.
    With event types for `on`, it runs once and then sleeps until one comes. It then runs even in a freeze.
    `on` may also be `Restructured` or `Shifted`. With only those, it does not run in a freeze.
    A `last` system runs after the others of its phase.
    With `each_cell`, it also runs between the steps of whatever crosses several cells in one tick.
    `before`, `after` and `replaces` take other systems, or their names.
    """
    if inspect.isfunction(phase):
        return system()(phase)
    if not isinstance(phase, Phase | None):
        raise TypeError("@system takes a phase, as in @system(Phase.RULES)")
    events = tuple(on) if isinstance(on, tuple | list) else (on,)
    if not all(isinstance(each, type) for each in (*events, needs or object)):
        raise TypeError("`on` and `needs` take classes, as in on=Touched or needs=Velocity")
    follows_phase = bool(replaces or (phase is None and (before or after)))
    frozen_too = while_frozen or not all(issubclass(each, Wakeup) for each in events)

    def declare(function: Callable[..., None]) -> System:
        made = System(
            function.__name__,
            function,
            phase=Phase.RULES if phase is None else phase,
            needs=needs,
            on=events,
            while_frozen=frozen_too,
            last=last,
            each_cell=each_cell,
            before=_names(before),
            after=_names(after),
            replaces=_names([replaces])[0] if replaces else None,
            follows_phase=follows_phase,
        )
        return made if follows_phase or made.built_in else made.check()

    return declare


def _names(systems: Named | Iterable[Named]) -> tuple[str, ...]:
    listed = [systems] if isinstance(systems, str) or callable(systems) else systems
    return tuple(str(getattr(each, "name", None) or getattr(each, "__name__", each)) for each in listed)


Runnable = System | Processor | Callable[[Any], None]


def as_system(runnable: Runnable, phase: Phase = Phase.RULES) -> System:
    if isinstance(runnable, System):
        return runnable
    if isinstance(runnable, type):
        raise TypeError(f"{runnable.__name__} is a class; write {runnable.__name__}()")
    if isinstance(runnable, Processor):
        return System(type(runnable).__name__, _Processing(runnable), getattr(runnable, "phase", phase))
    if isinstance(runnable, int):
        raise TypeError(f"a system is a function; for a number of ticks, write ticks={runnable}")
    if not callable(runnable):
        raise TypeError(
            f"a system is a function, and not {type(runnable).__name__}; "
            "give each one without calling it, as in world.run(movement, collision)"
        )
    return System(getattr(runnable, "__name__", repr(runnable)), runnable, phase)


def stand_in_for(processor_class: Callable[[], Processor]) -> System:
    """A processor that runs only until the game adds one of the same class itself."""
    made = as_system(processor_class())
    made.function.is_stand_in = True  # type: ignore[attr-defined]
    return made


class _Processing:
    """An esper processor as a function of the world."""

    is_stand_in = False

    def __init__(self, processor: Processor) -> None:
        self.processor, self.__wrapped__ = processor, type(processor).process
        self._wants_time = any(
            parameter.default is parameter.empty and parameter.kind <= parameter.POSITIONAL_OR_KEYWORD
            for parameter in inspect.signature(processor.process).parameters.values()
        )
        self._references: dict[str, Callable[[Any], Any]] = {}
        """For each attribute that holds a part of its world, how to find that part in any world."""

    def note_references(self, world: Any) -> None:
        """Clones share a processor. One that keeps its world must still act on the clone that it runs in."""
        finders: list[Callable[[Any], Any]] = [_itself, attrgetter("variables"), attrgetter("random")]
        finders += [methodcaller("resource", type(each)) for each in world.resources]
        attributes = vars(self.processor).items()
        self._references = {
            name: find for name, value in attributes for find in finders if find(world) is value
        }

    def __call__(self, world: Any, *canvas: object) -> None:
        esper, own = world.entities.esper, self.processor
        if self.is_stand_in and any(type(each) is type(own) and each is not own for each in esper.processors):
            esper.set_processors([each for each in esper.processors if each is not own])
        if not esper.has_processor(own):
            return
        kept = {name: getattr(own, name) for name in self._references}
        try:
            for name, find in self._references.items():
                setattr(own, name, find(world))
            own.process(*(canvas or [1 / world.rate] * self._wants_time))
        finally:
            for name, value in kept.items():
                setattr(own, name, value)


def _itself(world: Any) -> Any:
    return world
