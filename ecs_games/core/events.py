"""What the built-in systems report. An event is any object; these are the ones that every game has."""

from dataclasses import dataclass, field

from ecs_games.components import Cell, Direction
from ecs_games.components.palette import SOUNDS
from ecs_games.components.printing import print_fields
from ecs_games.components.values import color_name
from ecs_games.core.checks.arguments import check_color, check_sound
from ecs_games.core.errors import unknown

_CUES = ("sound", "shake", "burst", "popup")


@dataclass(slots=True)
class Moved:
    """An entity took one step."""

    entity: int
    start: Cell
    end: Cell
    direction: Direction
    __repr__ = print_fields


@dataclass(slots=True)
class Blocked:
    """An entity could not take a step. `by` is None at the edge of the board."""

    entity: int
    by: int | None
    direction: Direction
    impact: float | None = field(default=None, compare=False)
    """For a body: how fast it was going into what it hit, in cells a second."""
    __repr__ = print_fields


@dataclass(slots=True)
class Touched:
    """Two entities met. `first` is the older."""

    first: int
    second: int


@dataclass(slots=True)
class Respawned:
    """An entity was put back at its start, as new."""

    entity: int


@dataclass(slots=True)
class Signal:
    """A named event, which a rule can wait for with `event` and send with `emit`."""

    name: str
    entity: int | None = None
    other: int | None = None


@dataclass(slots=True)
class Fired:
    """A rule ran. `rule` says where it is written."""

    rule: str
    entity: int | None
    cells: tuple[Cell, ...] = ()
    """Where its pattern matched."""


@dataclass(slots=True)
class Cue:
    """Something for the player to hear or see: a `sound`, `shake`, `burst` or `popup`."""

    kind: str
    name: str = ""
    cell: Cell | None = None
    shift: tuple[float, float] = (0.0, 0.0)
    """How far from the middle of that cell, for a body."""

    def __post_init__(self) -> None:
        if self.kind == "sound":
            # Only a world knows which files its game has loaded, so `emit` checks those.
            if self.name not in SOUNDS and not str(self.name).lower().endswith(".wav"):
                check_sound(self.name, ())
        elif self.kind == "burst":
            self.name = color_name(self.name or "white")
            check_color(self.name)
        elif self.kind not in _CUES:
            raise ValueError(unknown("cue", str(self.kind), _CUES))


@dataclass(slots=True)
class Flaw:
    """A START system found a problem in the level. It is reported at that cell of the file."""

    message: str
    cell: Cell | None = None
    is_error: bool = True


@dataclass(slots=True)
class Launched:
    """A mover was made on something else, and not in its maker's own cell."""

    entity: int


@dataclass(slots=True)
class Crowded:
    """An entity was put where a solid is. It makes room at the end of the tick, if the solid is still there."""

    entity: int


@dataclass(slots=True)
class Cancelled:
    """This turn has been taken back."""
