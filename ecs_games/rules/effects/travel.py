"""The effect `go`. It only records a Departure, and the playthrough changes level when the tick is over."""

from dataclasses import dataclass, field

from ecs_games.components import STILL, Cell, Direction, Player, resource
from ecs_games.core.errors import GameError, unknown
from ecs_games.core.hooks import Hook
from ecs_games.core.world import World
from ecs_games.rules.firing import WHO_WORDS, Firing

IN_TURN = {"next": 1, "previous": -1}
DOOR_WORDS = (*WHO_WORDS, "here")


class Departs(Hook):
    """`(world, entity)` drops a departing entity's references to the entities that stay behind."""

    sort = "departs"


@resource(frozen=True, cosmetic=True)
class Atlas:
    """The levels of a game that is being played."""

    numbers: dict[str, int] = field(default_factory=dict)
    """Each level's place in the game, from 1, by each of its names in lower case."""
    count: int = 1
    loops: bool = False
    remembers: bool = False
    here: int = 1
    is_one_world: bool = True
    """The game file links the levels, or the players keep their components from one to the next."""

    def number_of(self, name: str | int) -> int:
        """A level's number. It may be before the first level, or past the last."""
        if isinstance(name, int):
            if name < 1:
                raise ValueError(f"levels are numbered from 1, so there is no level {name}")
            return name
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
    place: str | type = ""
    by_door: bool = False
    way: Direction = STILL


def go(world: World, level: str | int, *, at: str | type = "") -> None:
    """Take the players to a level after this tick: one by name or number, `"next"` or `"previous"`.

    They arrive `at` a kind, component or landmark there, or else where that level's own players stand.
    """
    if world.resources.find(Atlas) is None:
        raise GameError("go needs a game's levels, and this world is on its own; play it in a Playthrough")
    player = min(world.entities.having(Player), default=None)
    depart(world, level, at, Firing(world, player).facing())


def depart(world: World, level: str | int, place: str | type, way: Direction, by_door: bool = False) -> None:
    atlas = world.resources.find(Atlas)
    if atlas is None or world.status in ("won", "lost") or (number := atlas.number_of(level)) < 1:
        return
    if number > atlas.count and not atlas.loops:
        world.status = "won"
    else:
        world.set_resource(Departure(number, place, by_door, way))
        world.status = "restarting"
