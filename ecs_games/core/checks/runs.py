"""What the systems of a `world.run` asked for and did not find, so that a failing test can say so."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any, NamedTuple

from ecs_games.components import Collider, Controls, Position, Pushable, Velocity
from ecs_games.components.values import Selector, selector_name
from ecs_games.core.errors import unknown
from ecs_games.core.events import Blocked, Touched
from ecs_games.core.printing import print_entity
from ecs_games.core.schedule.system import System

_Search = tuple[System, tuple[type, ...], tuple[type, ...]]
"""Who asked, for which components, and without which."""


_SOURCES = {
    "touches": (Touched, "run collision before it, or give events=[Touched(a, b)]"),
    "bumps": (Blocked, "run movement before it, or give events=[Blocked(a, b, RIGHT)]"),
}


class Question(NamedTuple):
    """Something that a system has asked the world, and on which line."""

    system: System
    about: str
    """`touches`, `bumps` or `action`."""
    arguments: tuple[Any, ...]
    file: str
    line: int


class Run:
    def __init__(self, world: Any, systems: list[System]) -> None:
        self._world, self.systems = world, systems
        self.questions: dict[Question, bool] = {}
        """For each, whether the answer was ever anything but nothing."""
        self._found: dict[_Search, bool] = {}
        self._heard: set[tuple[System, str]] = set()
        """Who has had any event for `touches` or `bumps` to look at."""

    @contextmanager
    def watching(self) -> Iterator[None]:
        """The world's methods are covered only meanwhile, so that an ordinary tick pays nothing for this."""
        world, before = self._world, vars(self._world).copy()
        covers = {name: self._watch_pairs(name) for name in _SOURCES}
        covers |= {"query": self._watch_query(world.query), "every": self._watch_every(world.every)}
        vars(world).update(covers)
        controls, usual = world.controls, type(world.controls)
        if world.schedule.actions and usual is Controls:
            controls.__class__ = _watched_controls(self._note_action)
        try:
            yield
        finally:
            controls.__class__ = world.controls.__class__ = usual
            for name in covers:
                delattr(world, name)
            vars(world).update({name: before[name] for name in covers if name in before})

    def misses(self) -> Iterator[str]:
        """For each system that matched nothing, what was missing."""
        for question in self.questions:
            if question.about == "action" and question.arguments[0] not in self._world.schedule.actions:
                mistake = unknown("action", question.arguments[0], self._world.schedule.actions)
                yield f"{question.system.name} asks for what cannot be pressed: {mistake}"
        contacts = [each for each in self.questions if each.about in _SOURCES]
        content = {each.system for each in contacts if self.questions[each]}
        for question in contacts:
            for reason in () if question.system in content else self._why_no_pair(question):
                yield f"{question.system.name} matched nothing: {reason}"
        asked: set[System] = set()
        for (system, wanted, unwanted), found in self._found.items():
            # Of a built-in system's queries, only the first for what it `needs` says what it works on.
            if system.built_in and (system in asked or system.needs not in wanted):
                continue
            asked.add(system)
            if not found:
                yield f"{system.name} matched nothing: {self._why_not(wanted, unwanted)}"

    def _why_no_pair(self, question: Question) -> Iterator[str]:
        world = self._world
        if question.about == "touches" and (hint := solid_in_the_way(world, *question.arguments)):
            yield hint
            return
        if (question.system, question.about) not in self._heard:
            event_type, remedy = _SOURCES[question.about]
            yield f"no {event_type.__name__} event came for world.{question.about}; {remedy}"
            return
        for side in question.arguments:
            if {"anything", "edge"}.isdisjoint(side if isinstance(side, tuple) else [side]) and not world.count(
                side
            ):
                yield (
                    self._why_not((side,), ())
                    if isinstance(side, type)
                    else f"there is no {selector_name(side)}"
                )

    def _watch_query(self, query: Callable[..., list[Any]]) -> Callable[..., list[Any]]:
        def watched(*types: type, without: Any = (), among: Any = None) -> list[Any]:
            rows = query(*types, without=without, among=among)
            if among is None:
                self._note(types, without if isinstance(without, tuple) else (without,), bool(rows))
            return rows

        return watched

    def _watch_every(self, every: Callable[..., list[Any]]) -> Callable[..., list[Any]]:
        def watched(selector: Selector) -> list[Any]:
            found = every(selector)
            if isinstance(selector, type):
                self._note((selector,), (), bool(found))
            return found

        return watched

    def _watch_pairs(self, name: str) -> Callable[..., list[Any]]:
        method, events = getattr(self._world, name), self._world.events

        def watched(who: Selector, other: Selector = "anything") -> list[Any]:
            pairs: list[Any] = method(who, other)
            self._note_question(name, (who, other), bool(pairs), sys._getframe(1))
            if events(_SOURCES[name][0]):
                self._heard.add((events.running.system, name))
            return pairs

        return watched

    def _note_action(self, action: object, found: bool, asker: FrameType) -> None:
        # A built-in system also asks for actions that only some games have.
        if isinstance(action, str) and not asker.f_globals.get("__name__", "").startswith("ecs_games."):
            self._note_question("action", (action,), found, asker)

    def _note_question(self, about: str, arguments: tuple[Any, ...], found: bool, asker: FrameType) -> None:
        system = self._world.events.running.system
        question = Question(system, about, arguments, asker.f_code.co_filename, asker.f_lineno)
        self.questions[question] = found or self.questions.get(question, False)

    def _note(self, wanted: tuple[type, ...], unwanted: tuple[type, ...], found: bool) -> None:
        search = (self._world.events.running.system, wanted, unwanted)
        self._found[search] = found or self._found.get(search, False)

    def _why_not(self, wanted: tuple[type, ...], unwanted: tuple[type, ...]) -> str:
        tables = self._world.entities.tables
        # Walls have a Position too, so one that shares only that is the least likely to have been meant.
        telling = set(wanted) - {Position}

        def distance(entity: int) -> tuple[int, ...]:
            table = tables[entity]
            return len(set(wanted) - table.keys()), table.keys().isdisjoint(telling), -len(table)

        near = [entity for entity, table in tables.items() if not table.keys().isdisjoint(wanted)]
        best = min(near, key=distance, default=None)
        if best is None:
            return f"no entity has {_listed(wanted, 'or')}{self._namesakes(wanted)}"
        missing = tuple(each for each in wanted if each not in tables[best])
        barred = tuple(each for each in unwanted if each in tables[best])
        if missing:
            reason = f"has no {_listed(missing, 'or')}{self._namesakes(missing)}"
        else:
            reason = f"is left out for its {_listed(barred, 'and')}" if barred else "had that only afterwards"
        return f"it wants {_listed(wanted, 'and')}, and {print_entity(best, tables[best])} {reason}"

    def _namesakes(self, missing: tuple[type, ...]) -> str:
        for cls in missing:
            for other in self._world.entities.types_in_use:
                if other is not cls and other.__name__ == cls.__name__:
                    return f" (there is another class called {cls.__name__}, from {other.__module__})"
        return ""


def _watched_controls(note: Callable[[object, bool, FrameType], None]) -> type[Controls]:
    """Controls that tell of each `action in controls.pressed`, or `held`."""

    class Actions(tuple[str, ...]):
        __slots__ = ()

        def __contains__(self, action: object) -> bool:
            note(action, found := super().__contains__(action), sys._getframe(1))
            return found

        def __reduce__(self) -> tuple[Any, ...]:
            return tuple, (tuple(self),)

    class WatchedControls(Controls):
        __slots__ = ()

        def __getattribute__(self, name: str) -> Any:
            value = object.__getattribute__(self, name)
            return Actions(value) if name in ("pressed", "held") else value

    return WatchedControls


def solid_in_the_way(world: Any, who: Selector, other: Selector) -> str | None:
    """A hint, if those on one side of a `touches` all walk and those on the other are all fixed solids."""
    if any(side in ("anything", "edge") or isinstance(side, tuple) for side in (who, other)):
        return None
    for walker, solid in ((who, other), (other, who)):
        walkers, solids = world.every(walker), world.every(solid)
        all_walk = walkers and all(world.has(each, Velocity) for each in walkers)
        if all_walk and solids and all(_is_fixed_solid(world, each) for each in solids):
            reason = f"{selector_name(solid)} is solid, so what walks into it is stopped and never touches it"
            return f"{reason}; write world.bumps({_as_written(walker)}, {_as_written(solid)})"
    return None


def _is_fixed_solid(world: Any, entity: int) -> bool:
    collider = world.find(entity, Collider)
    is_solid = collider and collider.body == "solid" and not collider.admits
    return bool(is_solid) and not world.has(entity, (Velocity, Pushable))


def _as_written(selector: Selector) -> str:
    return f'"{selector}"' if isinstance(selector, str) else selector_name(selector)


def _listed(classes: tuple[type, ...], word: str) -> str:
    *rest, last = (each.__name__ for each in classes)
    return f"{', '.join(rest)} {word} {last}" if rest else last


def runs_of(_: object) -> list[Run]:
    """A world's latest runs. Ask for them through `world.cache`."""
    return []
