"""Components that decide where an entity goes."""

from typing import Annotated, Literal

from ecs_games.components.declare import component, state
from ecs_games.components.motion import Velocity
from ecs_games.components.values import COMPASS, Between, Cell, Direction, Seconds, Selector


@component(requires=(Velocity,))
class Player:
    """Puts the entity under a player's control."""

    control: Literal["step", "steer", "drive"] = "step"
    """`step` moves a cell for each press. `steer` turns as soon as the way is open, and cuts corners.
    `drive` takes one queued turn for each cell, and never reverses."""
    number: Annotated[int, Between(1, 2)] = 1
    """Which player. The second one's actions are `p2.up` and so on."""
    ways: tuple[Direction, ...] = tuple(COMPASS.values())
    """The directions in which the player can move it."""
    delay: Seconds = 0.16
    """With `step`: how long a key is held before it repeats."""
    repeat: Seconds = 0.12
    """With `step`: the time between repeats. 0 never repeats."""
    turns: tuple[Direction, ...] = state(())
    repeating: Direction | None = state(None)
    repeat_in: int = state(0)


@component(requires=(Velocity,))
class AI:
    """Steers the entity, choosing a direction each time that it enters a cell."""

    mode: Literal["wander", "chase", "flee", "patrol", "target"] = "wander"
    """`wander` turns at random and `patrol` turns back when blocked.

    `chase` and `flee` move toward or away from the nearest `of`. `target` heads for the cell that another
    system writes into the `target` field.
    """
    of: Selector = "player"
    """Which entities it chases or flees."""
    route: Literal["greedy", "shortest"] = "greedy"
    """`greedy` takes the way that looks nearest as the crow flies, and turns back only in a dead end.

    `shortest` finds a path round the walls.
    """
    plans_ahead: bool = False
    """Choose each greedy turn one cell early."""
    ways: tuple[Direction, ...] = tuple(COMPASS.values())
    """The directions that it may take.

    With fewer than four it may turn back at any time, and waits when it is level with its target.
    """
    target: Cell | None = state(None)
    plan: Direction | None = state(None)
    reversing: bool = state(False)
