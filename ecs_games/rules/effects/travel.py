"""Asking to go to another level. The playthrough makes the journey when the tick is over."""

from dataclasses import dataclass, field

from ecs_games.board.contacts import sharing_a_cell
from ecs_games.components import STILL, Cell, Direction, Leads, resource
from ecs_games.components.travel import OnThreshold
from ecs_games.components.values import ArrivalName, LevelName
from ecs_games.core.errors import GameError, unknown
from ecs_games.core.events import Blocked
from ecs_games.core.hooks import Hook
from ecs_games.core.world import World
from ecs_games.rules.firing import WHO_WORDS, Firing
from ecs_games.rules.rulebook import effect

IN_TURN = {"next": 1, "previous": -1}
DOOR_WORDS = (*WHO_WORDS, "here")


class Departs(Hook):
    """`(world, entity)` makes it let go of the entities that will stay behind in the level that it leaves."""

    sort = "departs"


@resource(frozen=True, cosmetic=True)
class Atlas:
    """A world has this where its game goes from level to level."""

    numbers: dict[str, int] = field(default_factory=dict)
    """Each level's place in the game, from 1, by each of its names in lower case."""
    count: int = 1
    loops: bool = False
    remembers: bool = False
    here: int = 1

    def number_of(self, name: str) -> int:
        """It may lie before the first level, or past the last."""
        if name in IN_TURN:
            return self.here + IN_TURN[name]
        if name.lower() not in self.numbers:
            raise GameError(unknown("level", name, [*self.numbers, *IN_TURN]))
        return (self.here - 1) // self.count * self.count + self.numbers[name.lower()]


@dataclass(frozen=True, slots=True)
class Entrance:
    """Where the level's own players stood as it began."""

    cells: tuple[Cell, ...] = ()


@dataclass(slots=True)
class Departure:
    """Where the players are to go."""

    number: int = 0
    """0 while they are staying."""
    place: str = ""
    by_door: bool = False
    way: Direction = STILL


@effect
def go(firing: Firing, level: LevelName, *, at: ArrivalName = "") -> None:
    """Take the players to a level after this tick: one by name, `next`, `previous`, or where `other` `leads`.

    `go here` takes the door on which `self` stands.
    """
    world, entity = firing.world, firing.entity or 0
    if world.has(entity, OnThreshold) and firing.other in sharing_a_cell(world, entity):
        return
    bumps = (each for each in world.events(Blocked) if (each.entity, each.by) == (entity, firing.other))
    way = next((each.direction for each in bumps), firing.facing())
    if level not in DOOR_WORDS:
        depart(world, level, at, way)
    elif door := _door(firing, level):
        depart(world, door.to, at or door.at, way, by_door=True)


def _door(firing: Firing, word: str) -> Leads | None:
    if word != "here":
        return firing.bound(word).components.get(Leads)
    doors = (each for cell in firing.cells("here") for each in firing.world.at(*cell, Leads))
    return firing.world.find(next(doors, 0), Leads)


def depart(world: World, level: str, place: str, way: Direction, by_door: bool = False) -> None:
    atlas = world.resources.find(Atlas)
    if atlas is None or world.status in ("won", "lost") or (number := atlas.number_of(level)) < 1:
        return
    if number > atlas.count and not atlas.loops:
        world.status = "won"
    else:
        world.set_resource(Departure(number, place, by_door, way))
        world.status = "restarting"
