"""A Firing: whom and where a rule is about."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ecs_games.board.fitting import NOBODY, Mover
from ecs_games.board.heading import facing
from ecs_games.components import COMPASS, STILL, UP, Cell, Direction, Landmarks, Position, Velocity
from ecs_games.components.values import opposite
from ecs_games.core.pack import Part
from ecs_games.core.world import World

WHO_WORDS = ("self", "other")
RESERVED_PLACES = ("here", "other", "ahead", "behind", *COMPASS, "around", "nearby", "start", "random")
"""No kind may have one of these names. Any other place gives way to a game's own kind or landmark."""


@dataclass(slots=True)
class Firing:
    """One run of a rule. Every effect, place and condition gets it as its first argument."""

    world: World
    entity: int | None = None
    """The one that the rule's `who` matched."""
    other: int | None = None
    """The one that it touched, bumped or stood on."""
    cell: Cell | None = None
    """Where it happened."""
    other_cell: Cell | None = None
    delay: int = 0
    """An effect sets this to put the rest of the rule off for some ticks."""
    guest: Mover = NOBODY
    """While a place is being found: whoever is to be put there."""

    def entities(self, who: str, at: str | None = None) -> list[int]:
        """`self`, `other`, or everything of a kind or with a component. Those that are gone are left out."""
        if at is not None:
            there = {entity for cell in self.cells(at) for entity in self.world.at(*cell)}
            return [entity for entity in self.entities(who) if entity in there]
        if who not in WHO_WORDS:
            return self.world.every(who)
        entity = self.entity if who == "self" else self.other
        return [entity] if entity is not None and self.world.exists(entity) else []

    def cells(self, place: str, guest: Mover = NOBODY) -> list[Cell]:
        world = self.world
        if place not in RESERVED_PLACES and (named := _named_cells(world, place)):
            return named
        found = world.pack.named(Place).get(place)
        if found is None or (place in world.kinds and place not in RESERVED_PLACES):
            return []
        self.guest = guest
        cells = found.inside(world, self)
        if found.built_in:
            return cells  # type: ignore[no-any-return]
        if not isinstance(cells, Iterable) or (
            isinstance(cells, tuple) and cells and isinstance(cells[0], int)
        ):
            raise found.wrong_result(cells, "a list of cells, such as [(3, 4)]")
        return list(map(found.as_cell, cells))

    def sides(self) -> dict[str, Direction]:
        return {"ahead": self.facing(), "behind": opposite(self.facing())} | COMPASS

    def facing(self) -> Cell:
        velocity = self.world.find(self.entity or 0, Velocity)
        return UP if velocity is None or facing(velocity) == STILL else facing(velocity)


def _named_cells(world: World, name: str) -> list[Cell]:
    if name in world.kinds or name in world.component_types:
        positions = (world.find(entity, Position) for entity in world.every(name))
        if cells := [position.cell for position in positions if position]:
            return cells
    landmarks = world.find_resource(Landmarks)
    return [landmarks.cells[name]] if landmarks and name in landmarks.cells else []


class Place(Part):
    sort = "place"


def place(function: Callable[[Firing], Iterable[Cell]], /) -> Place:
    """Make a function of a Firing, which gives cells, a word that can follow `at` and `to` in a rule."""
    made = Place(function.__name__, function)
    made.check_call("firing")
    return made
