"""Patterns that can never fit."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import product

from ecs_games.board.floor import is_free, is_ground
from ecs_games.components import Direction, Edges, Falls, Ground, Kind, Lifetime, Look, Pushable, Velocity
from ecs_games.components.description import fields_of
from ecs_games.components.palette import GROUND_SHAPES
from ecs_games.core.errors import with_article
from ecs_games.core.world import World
from ecs_games.loading.checking.analysis import CELL, Analysis, Scope, Variant
from ecs_games.loading.checking.terms import warn
from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.language.legend import Legend
from ecs_games.loading.problems import Problem
from ecs_games.rules.effects import variables, verbs
from ecs_games.rules.language.fields import COORDINATES
from ecs_games.rules.patterns.pattern import WAYS, Pattern, Square
from ecs_games.rules.rulebook import Rule, Rulebook, Search, Source

_LEAVE_THEIR_CELLS = (Velocity, Pushable, Falls, Lifetime, Ground)


class PatternChecker:
    def __init__(
        self, analysis: Analysis, levels: Sequence[Level], bare_worlds: Callable[[], Iterator[World]]
    ) -> None:
        """`bare_worlds` yields each level as it is drawn, before its START systems run."""
        self._analysis, self._levels, self._bare_worlds = analysis, levels, bare_worlds

    def check(self, search: Search, scope: Scope, source: Source) -> Iterator[Problem]:
        pattern = search.pattern
        scope = scope | self._analysis.names_in(pattern, {})
        reasons = [
            *(self._fault_in_cell(square, scope) for square in pattern.squares),
            self._fault_with_edges(pattern),
            self._fault_in_size(pattern, search.ways or WAYS["eight"]),
        ]
        if reason := next(filter(None, reasons), None):
            yield warn(source, f"this pattern can never fit: {reason}", "never-fires")

    def _fault_in_cell(self, square: Square, scope: Scope) -> str:
        analysis = self._analysis
        things, missing = (
            [word.text for word in square.words if word.sort == sort] for sort in ("thing", "missing")
        )
        is_empty = any(word.sort == "empty" for word in square.words)
        for thing, absent in product(things, missing):
            variants = analysis.matching(thing) if thing in analysis.kinds else None
            if thing == absent or (
                variants and all(analysis.always_is(variant, absent) for variant in variants)
            ):
                return f"a cell with {thing} always has {absent}; take one of those words out"
        for thing in things:
            variants = analysis.matching(thing)
            if is_empty and variants and not any(map(_may_be_ground, variants)):
                return f"a cell with {thing} is not empty; put | between them, or give {thing} ground = true"
            if (
                variants is not None
                and not analysis.has_python
                and not any(variant.name in self._made for variant in variants)
            ):
                return f"there is never any {thing}; draw one in a level, or have a rule make one"
        for word in square.words:
            if word.sort == "like" and scope.get(word.text) == [CELL]:
                return f"{word.text} is only a cell, so nothing is like it; name what is in it"
        if is_empty and (floor := self._floor_that_fills):
            return (
                f"no cell is empty, as each has {with_article(floor)}; if that is floor, give it ground = true"
            )
        return ""

    def _fault_with_edges(self, pattern: Pattern) -> str:
        inside = _on_board(pattern)
        if len(inside) == len(pattern.squares):
            return ""
        edges = (each.find(Edges) for each in self._analysis.blueprints)
        if all(found and found.rule == "wrap" for found in edges):
            return "a board that wraps has no edge; test x or y in an if"
        if not inside:
            return "all of it is off the board; add a cell that is on it, such as any"
        columns, rows = [each.along for each in inside], [each.across for each in inside]
        for square in pattern.squares:
            is_between = min(columns) <= square.along <= max(columns) and min(rows) <= square.across <= max(
                rows
            )
            if is_between and square not in inside:
                return "edge is the outside of the board, and cannot lie among its cells; put it at an end"
        return ""

    def _fault_in_size(self, pattern: Pattern, ways: tuple[Direction, ...]) -> str:
        is_free_size = any(each.settings.size == "screen" for each in self._analysis.blueprints)
        if is_free_size or any(level.generator for level in self._levels) or not (inside := _on_board(pattern)):
            return ""
        boards = {(level.width, level.height) for level in self._levels}
        for dx, dy in ways:
            columns = [dx * each.along - dy * each.across for each in inside]
            rows = [dy * each.along + dx * each.across for each in inside]
            width, height = max(columns) - min(columns) + 1, max(rows) - min(rows) + 1
            if any(width <= across and height <= down for across, down in boards):
                return ""
        return f"it needs {width} by {height} cells, and no level has that room; shorten it, or change its way"

    @cached_property
    def _made(self) -> set[str]:
        """The kinds that are drawn, or that a rule, a component or a resource names and so may make."""
        analysis = self._analysis
        results = (result for rule in analysis.rules if rule.search for result, _ in rule.search.results)
        resources = (each for one in analysis.blueprints for each in one.resources)
        settings = [
            *(
                each
                for variant in analysis.variants
                for each in variant.own.values()
                if not isinstance(each, Look)
            ),
            *(each for each in resources if not isinstance(each, Rulebook | Legend)),
        ]
        return {
            *(variant.name for variant in analysis.drawn),
            *(call.arguments["kind"] for _, call in analysis.calls_of(verbs.spawn, verbs.become)),
            *(word.text for result in results for square in result.squares for word in square.words),
            *_words_in(settings),
        }

    @cached_property
    def _floor_that_fills(self) -> str:
        """A permanent kind that is not ground, if every cell of every level holds one such. Otherwise ""."""
        if self._analysis.has_python or (leaving := self._kinds_that_leave()) is None:
            return ""
        name = ""
        for world in self._bare_worlds():
            for cell in product(range(world.board.width), range(world.board.height)):
                there = [] if is_free(world, cell) else world.at(*cell, Kind)
                kinds = [world.get(each, Kind).name for each in there if not is_ground(world, each)]
                if not (staying := [each for each in kinds if each not in leaving]):
                    return ""
                name = name if name and cell in world.space.solids else staying[0]
        return name

    def _kinds_that_leave(self) -> set[str] | None:
        """The kinds that may leave a cell. None if any may."""
        analysis = self._analysis
        leaving = {each.name for each in analysis.variants if any(map(each.may_have, _LEAVE_THEIR_CELLS))}
        for rule in analysis.rules:
            scope = analysis.scope_of(rule)
            for target in _moved_or_removed_by(rule):
                if (variants := analysis.called(target, scope)) is None:
                    return None
                leaving.update(each.name for each in variants)
        return leaving


def _moved_or_removed_by(rule: Rule) -> Iterator[str]:
    for call in rule.calls:
        sets_cell = call.effect is variables.change_field and call.arguments["field"].name in COORDINATES
        if sets_cell or call.effect in (verbs.remove, verbs.become, verbs.move):
            yield str(call.target)
    for square in rule.search.pattern.squares if rule.search and rule.search.results else ():
        yield from (word.text for word in square.words if word.sort not in ("empty", "missing", "edge"))


def _on_board(pattern: Pattern) -> list[Square]:
    return [square for square in pattern.squares if not any(word.sort == "edge" for word in square.words)]


def _may_be_ground(variant: Variant) -> bool:
    return variant.may_have(Ground) or variant.own.get("look", Look()).shape in GROUND_SHAPES


def _words_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _words_in(list(value.items()))
    elif isinstance(value, tuple | list | set | frozenset):
        yield from (word for each in value for word in _words_in(each))
    else:
        yield from _words_in([getattr(value, field.name) for field in fields_of(type(value))] or "")
