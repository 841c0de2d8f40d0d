"""Expressions about several entities: `count(mine nearby a)`, `sum(tile.n)`, `every goal has crate`."""

from collections.abc import Collection
from dataclasses import dataclass

from ecs_games.board.floor import is_free
from ecs_games.board.heading import facing
from ecs_games.board.sight import sees
from ecs_games.components import Cell, Direction, Velocity
from ecs_games.rules.firing import Bound, Firing, bind
from ecs_games.rules.language.conditions import shares_cell
from ecs_games.rules.language.expressions import Expression, Term
from ecs_games.rules.patterns.searching import all_matches
from ecs_games.rules.rulebook import Search

EACH = " each"
"""The name for the entity that a count's `if` is testing. It has a space, so no game can write it."""


@dataclass(frozen=True, slots=True)
class EntityCount:
    selector: str

    def value(self, firing: Firing) -> int:
        return firing.world.count(self.selector)


@dataclass(frozen=True, slots=True)
class RunLength:
    name: str

    def value(self, firing: Firing) -> int:
        groups = {**(firing.runs or {}), **(firing.made or {})}
        return len(groups[self.name]) if self.name in groups else 1


@dataclass(frozen=True, slots=True)
class MatchCount:
    search: Search
    guard: Expression | None

    def value(self, firing: Firing) -> int:
        return len(all_matches(firing.counting(), self.search, self.guard))


@dataclass(frozen=True, slots=True)
class Aggregate:
    """`count`, `sum`, `min` or `max` over some entities, or with no `selector`, over the empty cells."""

    function: str
    selector: str | None
    measure: Term | None = None
    place: str | Term | None = None
    """The name of a place, or a term that calculates a cell."""
    centre: str | None = None
    """The `a` of `mine nearby a`. The place is relative to that entity, which is not counted."""
    condition: Term | None = None

    def value(self, firing: Firing) -> int:
        if self.condition is None and self.measure is None:
            return len(self._members(firing))
        inner = firing.counting()
        members, names = self._members(inner), dict(firing.names or {})
        inner.names = names
        values: list[int] = []
        for member in members:
            # Inside the test, the kind's name means this member, as in `count(enemy if enemy.hp > 1)`.
            names[EACH] = names[self.selector or EACH] = member
            if self.condition is None or self.condition.value(inner):
                values.append(self.measure.value(inner) if self.measure else 1)
        if self.function in ("count", "sum"):
            return sum(values)
        return min(values, default=0) if self.function == "min" else max(values, default=0)

    def _members(self, firing: Firing) -> list[Bound]:
        world, board = firing.world, firing.world.board
        if self.place is None and self.selector is not None:
            firing.spend(len(entities := world.every(self.selector)))
            return [bind(world, entity, None) for entity in entities]
        searched: list[tuple[Cell, int | None]]
        if self.place is None:
            searched = [((x, y), None) for y in range(board.height) for x in range(board.width)]
        else:
            place = self.place if isinstance(self.place, str) else self.place.value(firing)
            if self.centre is None:
                searched = [(cell, None) for cell in firing.area(place)]
            else:
                centres = firing.seen_from(self.centre)
                searched = [(cell, each.entity) for each in centres for cell in each.area(place)]
        firing.spend(len(searched))
        if self.selector is None:
            return [Bound(None, cell, {}) for cell in dict(searched) if is_free(world, cell)]
        found = (
            each for cell, left_out in searched for each in world.at(*cell, self.selector) if each != left_out
        )
        return [bind(world, entity, None) for entity in dict.fromkeys(found)]


@dataclass(frozen=True, slots=True)
class Predicate:
    """`every goal has crate`, `no ghost is frightened`, `self faces up`."""

    quantity: str
    subject: str
    is_named: bool
    verb: str
    complement: str | Direction | None
    """None is `empty`."""
    is_negated: bool = False

    def value(self, firing: Firing) -> bool:
        world = firing.world
        if self.is_named or (not self.quantity and firing.has_name(self.subject)):
            bound = firing.bound(self.subject)
            if self.complement is None or (bound.entity is None and bound.found_at):
                return self._holds_for_cell(firing, bound.cell) != self.is_negated
            subjects: Collection[int] = [bound.entity] if bound.entity and world.exists(bound.entity) else []
        else:
            subjects = world.entities.named(self.subject)
            firing.spend(len(subjects))
        answers = (self._fits(firing, entity) != self.is_negated for entity in subjects)
        return all(answers) if self.quantity == "every" else any(answers) != (self.quantity == "no")

    def _holds_for_cell(self, firing: Firing, cell: Cell | None) -> bool:
        if cell is None or isinstance(self.complement, tuple):
            return self.quantity == "no"
        found = (
            is_free(firing.world, cell) if self.complement is None else firing.world.at(*cell, self.complement)
        )
        return bool(found) != (self.quantity == "no")

    def _fits(self, firing: Firing, entity: int) -> bool:
        world = firing.world
        if not isinstance(self.complement, str):
            velocity = world.find(entity, Velocity)
            return velocity is not None and facing(velocity) == self.complement
        if self.verb == "is":
            return world.matches(entity, self.complement)
        return shares_cell(world, entity, self.complement) is not None


@dataclass(frozen=True, slots=True)
class Sees:
    """`hero sees monster`: how many targets any watcher sees. An entity does not see itself."""

    watchers: str
    targets: str

    def value(self, firing: Firing) -> int:
        watchers, targets = firing.entities(self.watchers), firing.entities(self.targets)
        firing.spend(len(watchers) * len(targets))
        return sum(
            any(watcher != target and sees(firing.world, watcher, target) for watcher in watchers)
            for target in targets
        )
