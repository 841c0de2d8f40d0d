"""A Firing: the entities and cells that one run of a rule is about."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from ecs_games.board.fitting import NOBODY, next_cell
from ecs_games.board.heading import facing
from ecs_games.components import COMPASS, STILL, UP, Cell, Direction, Landmarks, Position, Velocity
from ecs_games.components.values import opposite
from ecs_games.core import limits
from ecs_games.core.errors import GameError
from ecs_games.core.pack import Part
from ecs_games.core.world import World

WHO_WORDS = ("self", "other")
RELATIVE_PLACES = ("here", "ahead", "behind", *COMPASS, "around", "nearby", "start")
"""The places that are relative to `self`."""
RESERVED_PLACES = (*RELATIVE_PLACES, "other", "random")
"""No kind may have one of these names. A game's own kind or landmark hides any other place."""


class Bound(NamedTuple):
    """What a name in a rule stands for: an entity, or only a cell."""

    entity: int | None
    found_at: Cell | None
    components: Mapping[type, Any]
    """These can still be read after the entity is removed."""

    @property
    def cell(self) -> Cell | None:
        return self.components[Position].cell if Position in self.components else self.found_at


def bind(world: World, entity: int | None, cell: Cell | None) -> Bound:
    return Bound(entity, cell, world.entities.components(entity or NOBODY))


class Delay(NamedTuple):
    """How long the rest of a rule is put off."""

    ticks: int
    through_freeze: bool
    """Whether the ticks of a freeze count."""


class _Tally:
    """How many entities and cells one expression has looked at."""

    looks = 0


@dataclass(slots=True)
class Firing:
    """One run of a rule. Every effect, place and condition gets it as its first argument."""

    world: World
    entity: int | None = None
    """The entity that the rule calls `self`."""
    other: int | None = None
    """The entity that the rule calls `other`."""
    cell: Cell | None = None
    """The cell in which the rule was triggered."""
    other_cell: Cell | None = None
    way: Direction | None = None
    """The direction that was pressed or dragged, or in which a pattern has matched."""
    names: Mapping[str, Bound] | None = None
    """What the names in the rule's pattern stand for."""
    runs: Mapping[str, list[Bound]] | None = None
    """For the name of a run of cells, all of its members. `names` has one of them at a time."""
    made: Mapping[str, list[Bound]] | None = None
    """For each name that a `spawn` has given, everything that it made."""
    delay: Delay | None = None
    _tally: _Tally | None = None

    def put_off(self, ticks: int, through_freeze: bool = False) -> None:
        """Delay the effects that follow the current one."""
        self.delay = Delay(ticks, through_freeze) if ticks else None

    def counting(self) -> "Firing":
        """A copy for the inside of a count. All nested counts share one limit on their work."""
        return replace(self, _tally=self._tally or _Tally())

    def spend(self, looks: int) -> None:
        """Count some entities or cells against the limit on one expression's work."""
        if self._tally:
            looks = self._tally.looks = self._tally.looks + looks
        if looks > limits.EXPRESSION_WORK:
            raise GameError(
                f"this looks at over {limits.EXPRESSION_WORK:,} things, as a count inside another is made "
                "anew for each; narrow the inner one with a place such as nearby, or keep it in a variable"
            )

    def at_match(
        self, cell: Cell, way: Direction, names: dict[str, Bound], runs: dict[str, list[Bound]]
    ) -> "Firing":
        """A copy for one match of a pattern, with the names that the match gives."""
        names = {**self.names, **names} if self.names else names
        about = self.entity, self.other, self.cell or cell, self.other_cell
        return Firing(self.world, *about, way, names, runs, self.made, None, self._tally)

    def has_name(self, name: str) -> bool:
        """Whether the name stands for one entity or cell, and not for a kind."""
        return name in WHO_WORDS or name in (self.names or ())

    def bound(self, name: str) -> Bound:
        """`self`, `other`, a name in the pattern, or else the oldest of a kind."""
        if self.names and name in self.names:
            return self.names[name]
        if name == "self":
            return bind(self.world, self.entity, self.cell)
        if name == "other":
            return bind(self.world, self.other, self.other_cell)
        return bind(self.world, min(self.world.entities.named(name), default=None), None)

    def all_called(self, name: str) -> list[Bound]:
        """The entity that has this name, or else everything of a kind or with a component."""
        if self.has_name(name):
            return [self.bound(name)]
        return [bind(self.world, entity, None) for entity in self.world.every(name)]

    def seen_from(self, name: str) -> list["Firing"]:
        """A firing with each entity of this name as `self`, for a place such as `nearby a`."""
        return [
            Firing(self.world, each.entity, self.other, each.cell, self.other_cell)
            for each in self.all_called(name)
        ]

    def entities(self, who: str, at: str | Cell | None = None) -> list[int]:
        """`self`, `other`, or everything of a kind or with a component. Removed entities are left out."""
        if at is not None:
            there = {entity for cell in self.area(at) for entity in self.world.at(*cell)}
            return [entity for entity in self.entities(who) if entity in there]
        if self.names and who in self.names:
            entity = self.names[who].entity
        elif who in WHO_WORDS:
            entity = self.entity if who == "self" else self.other
        else:
            return self.world.every(who)
        return [entity] if entity is not None and self.world.exists(entity) else []

    def cells(self, place: str | type | Cell) -> list[Cell]:
        """The cells of a place, such as `"ahead"`, or of the entities with a component."""
        world = self.world
        if isinstance(place, type):
            return list(filter(None, map(world.cell_of, world.every(place))))
        if not isinstance(place, str):
            return [place] if place in world.board else []
        if self.names and place in self.names:
            return list(filter(None, [self.names[place].cell]))
        if " " in place:
            side, centre = place.split()
            return _distinct(each.cells(side) for each in self.seen_from(centre))
        place = "here" if place == "self" else place
        if place not in RESERVED_PLACES and (named := _named_cells(world, place)):
            return named
        found = world.pack.named(Place).get(place)
        if found is None or (place in world.kinds and place not in RESERVED_PLACES):
            return []
        cells = found.inside(world, self)
        if found.built_in:
            return cells  # type: ignore[no-any-return]
        if not isinstance(cells, Iterable) or (
            isinstance(cells, tuple) and cells and isinstance(cells[0], int)
        ):
            raise found.wrong_result(cells, "a list of cells, such as [(3, 4)]")
        return list(map(found.as_cell, cells))

    def area(self, place: str | Cell) -> list[Cell]:
        """Like `cells`, but with every cell of an entity that covers several."""
        world, covered = self.world, self.world.space.covered
        if not covered or not isinstance(place, str):
            return self.cells(place)
        if " " in place:
            side, centre = place.split()
            return _distinct(each.area(side) for each in self.seen_from(centre))
        if (own := covered.get(self.entity or NOBODY)) and place in (*self.sides(), "around"):
            ways = COMPASS.values() if place == "around" else [self.sides()[place]]
            beside = (next_cell(world, cell, way) for way in ways for cell in own)
            return _distinct([[cell for cell in beside if cell and cell not in own]])
        name = "self" if place == "here" else place
        names_entities = self.has_name(name) or name in world.kinds or name in world.component_types
        wide = (covered.get(entity, []) for entity in self.entities(name)) if names_entities else ()
        return _distinct([self.cells(place), *wide])

    def sides(self) -> dict[str, Direction]:
        return {"ahead": self.facing(), "behind": opposite(self.facing())} | COMPASS

    def facing(self) -> Direction:
        velocity = self.world.find(self.entity or NOBODY, Velocity)
        return UP if velocity is None or facing(velocity) == STILL else facing(velocity)


def _distinct(lists: Iterable[list[Cell]]) -> list[Cell]:
    return list(dict.fromkeys(cell for cells in lists for cell in cells))


def _named_cells(world: World, name: str) -> list[Cell]:
    if name in world.kinds or name in world.component_types:
        positions = (world.find(entity, Position) for entity in world.every(name))
        if cells := [position.cell for position in positions if position]:
            return cells
    landmarks = world.resources.find(Landmarks)
    return [landmarks.cells[name]] if landmarks and name in landmarks.cells else []


class Place(Part):
    sort = "place"


def place(function: Callable[[Firing], Iterable[Cell]], /) -> Place:
    """Declare a place, for `at` and `to` in a rule: a function that takes a Firing and returns cells."""
    made = Place(function.__name__, function)
    made.check_call("firing")
    return made
