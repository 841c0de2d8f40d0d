"""Whom and where an effect means."""

from dataclasses import dataclass

from ecs_games.board.heading import facing
from ecs_games.board.terrain import Ways, blocker, next_cell
from ecs_games.components import (
    COMPASS,
    STILL,
    UP,
    Cell,
    Collider,
    Direction,
    Landmarks,
    Look,
    Player,
    Position,
    Start,
    Trail,
    Velocity,
)
from ecs_games.components.palette import GROUND_SHAPES
from ecs_games.components.values import DIRECTIONS, opposite
from ecs_games.core.world import World
from ecs_games.systems.portals import reach

WHO_WORDS = ("self", "other")
PLACES = {
    "here": "The cell of `self`, or the cell that was clicked.",
    "other": "The cell of `other`.",
    "ahead": "The next cell the way that `self` faces.",
    "behind": "The next cell the other way.",
    **{side: f"The next cell {side} from `self`." for side in COMPASS},
    "around": "All four of those.",
    "nearby": "The square of nine cells with `self` in the middle.",
    "start": "Where `self` began.",
    "random": "A free cell that the player can reach.",
}
_LUCKY_TRIES = 32


@dataclass(slots=True)
class Firing:
    """One run of a rule. Every effect gets it as its first argument."""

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

    def entities(self, who: str, at: str | None = None) -> list[int]:
        """`self`, `other`, or everything of a kind or with a component. Those that are gone are left out."""
        if at is not None:
            there = {entity for cell in self.cells(at) for entity in self.world.at(*cell)}
            return [entity for entity in self.entities(who) if entity in there]
        if who not in WHO_WORDS:
            return self.world.every(who)
        entity = self.entity if who == "self" else self.other
        return [entity] if entity is not None and self.world.exists(entity) else []

    def cells(self, place: str) -> list[Cell]:
        world = self.world
        if place == "random":
            return [cell] if (cell := random_free_cell(world)) else []
        if place not in PLACES:
            return _named_cells(world, place)
        if place == "start":
            return [start.cell] if (start := world.find(self.entity or 0, Start)) else []
        position = world.find((self.other if place == "other" else self.entity) or 0, Position)
        cell = position.cell if position else self.other_cell if place == "other" else self.cell
        if cell is None or place in ("here", "other"):
            return [cell] if cell else []
        areas = {"around": COMPASS, "nearby": DIRECTIONS}
        directions = areas[place].values() if place in areas else [self.sides()[place]]
        return [end for direction in directions if (end := next_cell(world, cell, direction))]

    def sides(self) -> dict[str, Direction]:
        return {"ahead": self.facing(), "behind": opposite(self.facing())} | COMPASS

    def facing(self) -> Cell:
        velocity = self.world.find(self.entity or 0, Velocity)
        return UP if velocity is None or facing(velocity) == STILL else facing(velocity)


def place_at(firing: Firing, kind: str, place: str, heading: str | Direction | None = None) -> list[int]:
    """Make an entity in each cell of a place. It may head `ahead` as `self` does, or `away` from `self`."""
    world, origin, made = firing.world, firing.cells("here"), []
    for x, y in firing.cells(place):
        made.append(world.place(kind, x, y))
        velocity = world.find(made[-1], Velocity)
        if velocity and heading == "away" and origin:
            dx, dy = x - origin[0][0], y - origin[0][1]
            velocity.heading = ((dx > 0) - (dx < 0), (dy > 0) - (dy < 0))
        elif velocity and heading:
            velocity.heading = firing.facing() if isinstance(heading, str) else heading
        if velocity and heading and origin and blocker(world, made[-1], (x, y)) not in (None, firing.entity):
            # A shot at point-blank range must bump the wall, and not begin beyond its face.
            world.get(made[-1], Position).cell = origin[0]
    return made


def _named_cells(world: World, name: str) -> list[Cell]:
    if name in world.kinds or name in world.component_types:
        positions = (world.find(entity, Position) for entity in world.every(name))
        if cells := [position.cell for position in positions if position]:
            return cells
    landmarks = world.find_resource(Landmarks)
    return [landmarks.cells[name]] if landmarks and name in landmarks.cells else []


@dataclass(frozen=True, slots=True)
class Floor:
    """The cells in which things may appear at random."""

    cells: tuple[Cell, ...]


def survey_floor(world: World) -> None:
    """Leave out what the player can never reach, such as the margin outside a level's walls."""
    bodies = {segment for _, trail in world.query(Trail) for segment in trail.segments}

    def passes(solid: int) -> bool:
        return solid in bodies or world.has(solid, Velocity) or bool(world.get(solid, Collider).admits)

    board = world.board
    starts = [position.cell for _, position, _ in world.query(Position, Player)]
    everywhere = ((x, y) for y in range(board.height) for x in range(board.width))
    cells = reach(world, Ways(world, 0, passes), starts) if starts else everywhere
    world.set_resource(Floor(tuple(sorted(cell for cell in cells if cell in board))))


def random_free_cell(world: World) -> Cell | None:
    """Every free cell is as likely as any other, however few are left."""
    if world.find_resource(Floor) is None:
        survey_floor(world)
    cells = world.resource(Floor).cells
    for _ in range(_LUCKY_TRIES if cells else 0):
        cell = world.random.choice(cells)
        if _is_free(world, cell):
            return cell
    free = [cell for cell in cells if _is_free(world, cell)]
    return world.random.choice(free) if free else None


def _is_free(world: World, cell: Cell) -> bool:
    """Nothing is there but ground."""
    if cell in world.space.solids:
        return False
    looks = (world.find(entity, Look) for entity in world.at(*cell))
    return all(look and look.shape in GROUND_SHAPES for look in looks)
