"""Components of free motion: bodies between the cells, and the ways of controlling them."""

from dataclasses import field
from typing import Annotated

from ecs_games.components.declare import component, state
from ecs_games.components.motion import Velocity
from ecs_games.components.values import ActionName, Between, Cell, Count, Direction, Seconds, Speed

Length = Annotated[float, Between(0.05, 64)]
Rate = Annotated[float, Between(-3600, 3600)]


@component(requires=(Velocity,), steers=True, moves=True)
class Body:
    """Moves freely, between the cells and at any angle. Its `x` and `y` are its middle, as floats."""

    width: Length = 0.8
    """In cells."""
    height: Length | None = field(default=None, metadata={"fallback": "width"})
    """By default, the same as its width."""
    round: bool = False
    """Two round bodies collide as circles. Any other pair collides as boxes."""
    vx: Rate = 0.0
    """Cells a second, to the right."""
    vy: Rate = 0.0
    """Cells a second, downward."""
    angle: float = 0.0
    """How it is turned, in degrees clockwise from up."""
    spin: Rate = 0.0
    """Degrees a second."""
    launch: Speed = 0.0
    """Its starting speed, in the direction of its angle."""
    gravity: Annotated[float, Between(0, 3600)] = 0.0
    """The downward speed that it gains each second."""
    drag: Annotated[float, Between(0, 60)] = 0.0
    """How fast it slows. At 1, about a third of its speed is left after a second."""
    bounce: Annotated[float, Between(0, 1)] = 0.0
    """The fraction of its speed that it keeps when it bounces off a solid."""
    top_speed: Speed = 3600.0
    """It goes no faster."""
    ease: Seconds = 0.07
    """How long it takes to get up to speed or to stop, when it has a `player`, an `ai` or a heading."""
    x: float = state(0.0)
    y: float = state(0.0)
    cell: Cell | None = state(None)
    came_from: tuple[float, float] = state((0.0, 0.0))
    grounded: bool = state(False)
    climbing: bool = state(False)
    against: tuple[tuple[Direction, int], ...] = state(())
    touching: frozenset[int] = state(frozenset())
    made_in: tuple[int, ...] = state(())
    """The solids that it was made inside and is free to leave, as a shot is its gun."""
    squeezed: tuple[tuple[float, float], tuple[float, float]] | None = state(None)
    """While there is no room for it: its full size, and the size that it has meanwhile."""


@component(frozen=True, requires=(Body, Velocity))
class Thruster:
    """Makes a `player` fly: left and right turn it, and up pushes it the way that it points."""

    power: Annotated[float, Between(0, 3600)] = 15.0
    """The speed that it gains each second."""
    turn: Rate = 240.0
    """Degrees a second."""


@component
class Thrusting:
    """An entity with a `thruster` has this while it thrusts."""


@component(requires=(Body, Velocity))
class Jumper:
    """Lets a `player` whose body has gravity jump. Letting go early makes the jump lower."""

    cells: Annotated[float, Between(0, 1000)] = 3.2
    """The height of a full jump."""
    action: ActionName = "up"
    """For the second player it is `p2.up`."""
    grace: Seconds = 0.1
    """How long after leaving a ledge, or before landing, a press still counts."""
    in_air: Count = 0
    """How many more times it can jump before it lands."""
    footing_for: int = state(0)
    wanted_for: int = state(0)
    used: int = state(0)
    held: bool = state(False)
    unaided_vy: float = state(0.0)
    """How fast it would still be rising without this jump."""


@component(frozen=True, requires=(Body, Velocity))
class Deflector:
    """Makes a solid a paddle: a ball bounces off at an angle that depends on where it hit."""

    spread: Annotated[float, Between(0, 85)] = 60.0
    """The angle at either end, in degrees."""
