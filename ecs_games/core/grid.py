"""Entities on a board: made from kinds, and found by name or by cell."""

from collections.abc import Collection, Mapping

from ecs_games.components import (
    Board,
    Cell,
    Collider,
    Edge,
    Edges,
    Falls,
    Kind,
    Position,
    Pushable,
    Start,
    Velocity,
)
from ecs_games.components.values import EITHER
from ecs_games.core import limits
from ecs_games.core.copying import Copier, copier_for, never_changes
from ecs_games.core.errors import GameError, unknown
from ecs_games.core.esper_bridge import Components
from ecs_games.core.store import Store

_MOVABLE = frozenset({Velocity, Pushable, Falls})


class Grid(Store):
    """The part of a World that knows kinds and cells."""

    __slots__ = ("board", "component_types", "edges", "kinds")

    def __init__(self, board: Board, kinds: Mapping[str, Kind], component_types: Mapping[str, type]) -> None:
        super().__init__()
        self.board, self.edges = board, Edges()
        self.kinds = dict(kinds)
        self.component_types = dict(component_types)

    def place(self, kind: str | Kind, x: int, y: int, *components: object) -> int:
        """Spawn an entity of a kind. Any components given are added, or replace the kind's own."""
        if isinstance(kind, str):
            if kind not in self.kinds:
                raise KeyError(unknown("kind", kind, self.kinds))
            kind = self.kinds[kind]
        if len(self.space.occupants.get((x, y), ())) >= limits.PILE:
            raise GameError(
                f"the spawning of {kind.name} runs away: {limits.PILE:,} entities are piled up at {x},{y}; "
                "limit it with `most` or a guard, or give them a lifetime"
            )
        if not kind.recipe:
            kind.recipe[:] = _recipe(kind)
        shared, own, movable = kind.recipe
        parts = shared.copy()
        parts[Kind], parts[Position] = kind, Position(x, y)
        for component_type, copier in own:
            parts[component_type] = copier(parts[component_type])
        if components and self.bridge.entered:
            self._check(*components)
        for component in components:
            parts[type(component)] = component
            movable = movable or type(component) in _MOVABLE
        if movable:
            parts[Start] = Start((x, y))
        entity = self._create(parts)
        for formula in kind.formulas:
            formula(self, entity)
        return entity

    def matches(self, entity: int, selector: str) -> bool:
        """Whether the entity is of the named kind, or else has the named component."""
        return entity in self.members(selector)

    def every(self, selector: str) -> list[int]:
        """The entities of the named kind, or else with the named component, oldest first."""
        return sorted(self.members(selector))

    def members(self, selector: str) -> Collection[int]:
        """Those entities again, in no order and without a copy. Good for `in`, until the next change."""
        if self.bridge.entered:
            self._catch_up()
        if (of_kind := self._of_kind.get(selector)) is not None:
            return of_kind
        if selector in self.kinds:
            return ()
        if selector in self.component_types:
            return self.bridge.holders.get(self.component_types[selector], ())
        if not isinstance(selector, str):
            raise TypeError('this takes a name in quotes, such as "coin"; for a class, use query or has')
        if EITHER not in selector:
            raise KeyError(unknown("kind or component", selector, [*self.kinds, *self.component_types]))
        return {entity for name in selector.split(EITHER) for entity in self.members(name)}

    def at(self, x: int, y: int, *wanted: type | str) -> tuple[int, ...]:
        """The entities in a cell, oldest first. Given component types or names, only those that fit."""
        if self.bridge.entered:
            self._catch_up()
        found = self.space.occupants.get((x, y), ())
        for each in wanted:
            holders = self.members(each) if isinstance(each, str) else self.bridge.holders.get(each, ())
            found = tuple([entity for entity in found if entity in holders])
        return found

    def near(self, position: Position, reach: int, *wanted: type | str) -> list[int]:
        """The entities within `reach` steps up, down, left and right, oldest first."""
        found: set[int] = set()
        for dy in range(-reach, reach + 1):
            for dx in range(abs(dy) - reach, reach - abs(dy) + 1):
                found.update(self.at(position.x + dx, position.y + dy, *wanted))
        return sorted(found)

    def solid_at(self, x: int, y: int) -> bool:
        """Whether the cell holds something solid, or lies off the board."""
        self._catch_up()
        return (x, y) in self.space.solids or (x, y) not in self.board

    def fold(self, cells: list[Cell], edge: Edge | None) -> list[Cell]:
        """For one that wraps, a cell beyond an edge is the one that lies opposite."""
        if (edge or self.edges).rule != "wrap":
            return cells
        unseen, has_floor = self.edges.hidden, self.edges.headroom > 0
        across, down = self.board.width + 2 * unseen, self.board.height + 2 * unseen
        return [
            ((x + unseen) % across - unseen, y if has_floor else (y + unseen) % down - unseen) for x, y in cells
        ]

    def _spread(self, parts: Components, origin: Cell) -> list[Cell]:
        (x, y), cells = origin, []
        for dx, dy in parts[Collider].cells:
            cells.append((x + dx, y + dy))
        return self.fold(cells, parts.get(Edge)) if Edge in parts or self.edges.rule == "wrap" else cells


def _recipe(kind: Kind) -> tuple[Components, list[tuple[type, Copier]], bool]:
    """Its parts, how to copy those that each entity needs its own of, and whether it can move."""
    parts: Components = {Kind: None, Position: None} | {type(each): each for each in kind.components}
    own = [(type(each), copier_for(each)) for each in kind.components if not never_changes(each)]
    return parts, own, not _MOVABLE.isdisjoint(parts)
