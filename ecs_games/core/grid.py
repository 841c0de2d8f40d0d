"""Entities on a board: made from kinds, and found by name or by cell."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from ecs_games.components import (
    Board,
    Cell,
    Collider,
    Edge,
    Edges,
    Falls,
    Kind,
    Look,
    Position,
    Pushable,
    Start,
    Velocity,
)
from ecs_games.components.position import not_a_cell, reporting
from ecs_games.components.values import EITHER
from ecs_games.core import limits
from ecs_games.core.copying import copier_for, never_changes
from ecs_games.core.errors import GameError, unknown
from ecs_games.core.space import ONE_CELL
from ecs_games.core.store import Store
from ecs_games.core.tables import Template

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
        if type(x) is not int or type(y) is not int:
            raise not_a_cell(x, y)
        template, own, movable, _ = kind.recipe or _recipe_of(kind)
        parts, is_settled = template.copy() if own or movable or components else template, not own
        for component_type, copier in own:
            parts[component_type] = copier(parts[component_type])
        if components and self.bridge.entered:
            self._check(*components)
        for component in components:
            parts[type(component)] = component
            movable = movable or type(component) in _MOVABLE
            is_settled = is_settled and never_changes(component)
        if movable:
            parts[Start] = Start((x, y))
        if not is_settled and parts[Position] is None:
            parts[Position] = reporting((x, y), 0, None)
        entity = self._create(parts, (x, y) if is_settled else None)
        for formula in kind.formulas:
            formula(self, entity)
        return entity

    def place_alike(self, kind: Kind, cells: Sequence[Cell], look: Look | None = None) -> Iterable[int]:
        """As `place` would in each cell, with any `look` in place of the kind's own.

        Scenery that comes into empty cells shares one table, and is filed all at once.
        """
        template, _, _, is_scenery = kind.recipe or _recipe_of(kind)
        has_room = len(self._entities) + len(cells) <= limits.ENTITIES
        if self.bridge.entered or not (
            is_scenery and has_room and self.space.occupants.keys().isdisjoint(cells)
        ):
            return [self.place(kind, x, y, *filter(None, [look])) for x, y in cells]
        made = dict(enumerate(cells, self.bridge.next_entity))
        self.bridge.next_entity += len(made)
        self._insert_many(template | {Look: look} if look else template, made)
        return made

    def place_all(self, placings: Iterable[tuple[Kind, Cell]]) -> None:
        """As `place` would, one by one, for the many things in a picture, which are a few to a cell."""
        self._catch_up()
        batches: dict[int, tuple[Template, dict[int, Cell]] | None] = {}
        entity, room = self.bridge.next_entity, limits.ENTITIES - len(self._entities)
        for kind, cell in placings:
            if id(kind) not in batches:
                template, _, _, is_scenery = _recipe_of(kind)
                batches[id(kind)] = (template, {}) if is_scenery else None
            if (batch := batches[id(kind)]) and room > 0:
                batch[1][entity] = cell
                entity, room = entity + 1, room - 1
                continue
            self.bridge.next_entity = entity
            if kind.formulas or room <= 0:
                # A formula may ask about all that came before it.
                self._insert_batches(batches)
            self.place(kind, *cell)
            entity, room = self.bridge.next_entity, room - 1
        self.bridge.next_entity = entity
        self._insert_batches(batches)

    def _insert_batches(self, batches: dict[int, tuple[Template, dict[int, Cell]] | None]) -> None:
        for batch in filter(None, batches.values()):
            self._insert_many(*batch)
        batches.clear()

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

    def _spread(self, entity: int, collider: Collider, origin: Cell) -> list[Cell]:
        (x, y), cells = origin, []
        for dx, dy in collider.cells:
            cells.append((x + dx, y + dy))
        if self.edges.rule == "wrap" or entity in self.bridge.holders.get(Edge, ()):
            return self.fold(cells, self.find(entity, Edge))
        return cells


def _recipe_of(kind: Kind) -> list[Any]:
    """Its template, how to copy the parts that each entity needs its own of, whether it can move, and whether
    it is scenery, whose entities are all alike but for the one cell that each is in."""
    if not kind.recipe:
        template: Template = {Kind: kind, Position: None} | {type(each): each for each in kind.components}
        template |= {Kind: kind, Position: None}
        copied = [each for each in template.values() if each is not None and not never_changes(each)]
        own = [(type(each), copier_for(each)) for each in copied]
        movable = not _MOVABLE.isdisjoint(template)
        is_small = (kind.find(Collider) or Collider()).cells == ONE_CELL
        kind.recipe[:] = template, own, movable, is_small and not (own or movable or kind.formulas)
    return kind.recipe
