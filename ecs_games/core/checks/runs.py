"""What the systems of a `world.run` asked for and did not find, so that a failing test can say so."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from ecs_games.components import Position
from ecs_games.core.printing import print_entity
from ecs_games.core.schedule.system import System

_Search = tuple[System, tuple[type, ...], tuple[type, ...]]
"""Who asked, for which components, and without which."""


class Run:
    def __init__(self, world: Any) -> None:
        self._world = world
        self._found: dict[_Search, bool] = {}

    @contextmanager
    def watching(self) -> Iterator[None]:
        """The world's methods are covered only meanwhile, so that an ordinary tick pays nothing for this."""
        world, before = self._world, vars(self._world).copy()
        covers = {name: self._watch_selectors(getattr(world, name)) for name in ("every", "touches", "bumps")}
        covers["query"] = self._watch_query(world.query)
        vars(world).update(covers)
        try:
            yield
        finally:
            for name in covers:
                delattr(world, name)
            vars(world).update({name: before[name] for name in covers if name in before})

    def misses(self) -> Iterator[str]:
        """For each system that matched nothing, what was missing."""
        asked: set[System] = set()
        for (system, wanted, unwanted), found in self._found.items():
            # A built-in system's later queries are about special cases.
            if not found and not (system.built_in and system in asked):
                yield f"{system.name} matched nothing: {self._why_not(wanted, unwanted)}"
            asked.add(system)

    def _watch_query(self, query: Callable[..., list[Any]]) -> Callable[..., list[Any]]:
        def watched(*types: type, without: Any = (), among: Any = None) -> list[Any]:
            rows = query(*types, without=without, among=among)
            if among is None:
                self._note(types, without if isinstance(without, tuple) else (without,), bool(rows))
            return rows

        return watched

    def _watch_selectors(self, method: Callable[..., list[Any]]) -> Callable[..., list[Any]]:
        def watched(*selectors: object, **keywords: object) -> list[Any]:
            found = method(*selectors, **keywords)
            for each in selectors:
                if isinstance(each, type):
                    self._note((each,), (), bool(self._world.entities.having(each)))
            return found

        return watched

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


def _listed(classes: tuple[type, ...], word: str) -> str:
    *rest, last = (each.__name__ for each in classes)
    return f"{', '.join(rest)} {word} {last}" if rest else last


def runs_of(_: object) -> list[Run]:
    """A world's latest runs. Ask for them through `world.cache`."""
    return []
