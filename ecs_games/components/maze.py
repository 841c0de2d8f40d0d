"""Components for hunters in a maze: whom they aim at, their moods and their house."""

from typing import Literal

from ecs_games.components.control import AI
from ecs_games.components.declare import component, resource, state
from ecs_games.components.values import AimName, Cell, Count, Seconds, Selector


@component(frozen=True, requires=(AI("target"),))
class Hunter:
    """Gives the entity's `ai = "target"` a target near its prey, or its corner while ghosts scatter."""

    ahead: Count = 0
    """Aim this many cells in front of the prey."""
    partner: Selector | None = None
    """As Inky does: draw a line from this partner to the cell `ahead` of the prey, and aim twice as far along
    it.
    """
    shy: Count = 0
    """Head for its corner when it is nearer to the prey than this many cells."""
    corner: Literal["top-left", "top-right", "bottom-left", "bottom-right"] | Cell = "top-left"
    """Where it goes to scatter."""
    overflow: bool = False
    """Copy the arcade's bug: when the prey faces up, the target is also `ahead` cells to the left."""
    aim: AimName | None = None
    """An `@aim` function of the game's own, which gives the cell to chase in place of `ahead` and `partner`."""


@component(frozen=True, requires=(AI,))
class Resident:
    """Lives in the ghost house: waits there to be let out, and goes back when eaten."""

    rank: Count = 0
    """Lower ranks leave first. Rank 0 never waits."""
    dots: Count = 0
    """It leaves when this many dots have been eaten while it was first in line."""
    dots_after_death: Count = 0
    """After a death, it leaves when exactly this many have been eaten since."""


@component(frozen=True)
class Elroy:
    """Makes a hunter `angry` and then `furious` as the dots run out. An angry one never scatters."""

    angry: Count = 20
    """The dots left at the first stage."""
    furious: Count = 10
    """The dots left at the second."""


@component
class Angry:
    """A ghost in the first stage of `elroy`."""


@component
class Furious:
    """A ghost in the second stage of `elroy`."""


@component
class Frightened:
    """A ghost that turns at random. The effect `frighten` gives it."""


@component
class Flashing:
    """Added and removed by turns as fright runs out, to make a ghost flash."""


@component(steers=True)
class Eaten:
    """A ghost on its way home. The effect `send_home` gives it."""


@component(steers=True)
class Waiting:
    """A ghost that is in the house, and not yet let out."""


@component
class Leaving:
    """A ghost on its way out of the house."""


@component
class Indoors:
    """A resident that is in the house or its door."""


@component
class InTunnel:
    """A resident that is in a tunnel."""


@resource
class Waves:
    """Hunters alternate between scattering and chasing. Without this they always chase."""

    seconds: tuple[Seconds, ...] = ()
    """The length of each wave, scatter first. The wave after the last goes on for ever."""
    turn: int = state(0)
    elapsed: int = state(0)

    @property
    def scattering(self) -> bool:
        return self.turn % 2 == 0 and bool(self.seconds)


@resource
class Fright:
    """How fright ends."""

    flashes: Count = 5
    """The number of flashes before fright ends."""
    flash_seconds: Seconds = 14 / 60
    """The time between one colour and the other."""
    left: int = state(0)


@resource
class Release:
    """How residents are let out of the house."""

    dot: Selector | None = None
    """What counts as a dot, for `resident` and `elroy`."""
    idle_seconds: Seconds = 4.0
    """The next one leaves when no dot has been eaten for this long."""
    revive_seconds: Seconds = 2.0
    """How long an eaten one rests at its start, where there is no house."""
    dots_left: int = state(0)
    idle: int = state(0)
    eaten_by_rank: dict[int, int] = state({})
    eaten_since_death: int | None = state(None)
    elroy_suspended: bool = state(False)


@resource(frozen=True)
class Maze:
    """The parts of a maze. Whatever is not given is worked out from the picture."""

    house: tuple[Cell, ...] | None = None
    """The cells of the ghost house. By default, those that the player is shut out of by a door."""
    door: Cell | None = None
    """The door that ghosts use. By default, the first one that leads into the house."""
    tunnels: tuple[Cell, ...] | None = None
    """The cells that count as tunnel. By default, the corridors that run off the board."""
    tunnel_length: Count = 5
    """How far in from the edge such a corridor counts."""
    no_up: tuple[Cell, ...] = ()
    """Cells where a hunter may not turn upward, unless it is frightened or eaten."""
    fruit: Cell | None = None
    """The place called `fruit_spot`, when the picture marks none. By default, under the house."""
