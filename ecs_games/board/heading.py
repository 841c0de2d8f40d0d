"""Headings: when one is due to be chosen, and how a turn moves a glider within its cell."""

from functools import lru_cache

from ecs_games.components import AI, CELL, RIGHT, STILL, UP, Cell, Direction, Formation, Velocity
from ecs_games.core.world import World

PIXEL = CELL // 8
_EARLY, _EARLY_MIDDLE, _MIDDLE = (RIGHT, UP), 3 * PIXEL, 4 * PIXEL


@lru_cache(maxsize=1000)
def stride(speed: float, rate: int) -> int:
    """The progress across a cell that a speed makes in one tick."""
    # Rounding up keeps a step of 17 ticks from taking 18.
    gain = int(speed * (CELL / rate) + 0.999)
    return min(gain, CELL) if rate == 1 else gain


def middle(heading: Direction) -> int:
    """The progress at which a glider is in the middle of its cell.

    As in the arcade, a cell is 8 pixels wide, and so the middle one, (3, 4), is a little off centre.
    """
    return _EARLY_MIDDLE if heading in _EARLY else _MIDDLE


def offset(velocity: Velocity, stopped: bool) -> Cell:
    """How far a glider is from the middle of its cell. One that is `stopped` never passes the middle."""
    heading = velocity.heading
    along = velocity.progress - middle(heading)
    if stopped:
        along = min(along, 0)
    x, y = velocity.drift
    if x or y:
        gone = velocity.progress - velocity.turned_at
        x, y = _toward_zero(x, gone), _toward_zero(y, gone)
        if x or y:
            along = max(along, 0)
    return x + heading[0] * along, y + heading[1] * along


def choose(velocity: Velocity, heading: Direction) -> None:
    """Set the direction in which an entity leaves the cell that it has just reached.

    One that stands still chooses again next tick.
    """
    turn(velocity, heading)
    velocity.arrived = heading == STILL


def choose_later(velocity: Velocity) -> None:
    """Leave the heading as it is until the next cell."""
    velocity.arrived = False


def choose_again(velocity: Velocity) -> None:
    """Have whoever steers it think again, as on entering a cell."""
    velocity.arrived = True


def steers_itself(world: World, entity: int) -> bool:
    parts = world.entities.components(entity)
    return AI in parts or Formation in parts


def forget_route(world: World, entity: int) -> None:
    """It has been moved by something else, so what its `ai` chose was for another cell."""
    ai, velocity = world.find(entity, AI), world.find(entity, Velocity)
    if ai and velocity:
        ai.plan = None
        choose_again(velocity)


def turn(velocity: Velocity, heading: Direction) -> None:
    """Change heading. A glider finishes its way to the middle of the cell first."""
    old = velocity.heading
    if heading == old:
        return
    velocity.heading = heading
    if velocity.motion == "glide":
        along = 0 if old == STILL or heading == STILL else velocity.progress - middle(old)
        velocity.progress = velocity.turned_at = middle(heading) + along
        velocity.drift = (old[0] * along, old[1] * along) if along < 0 else (0, 0)


def cut_corner(velocity: Velocity, heading: Direction, stopped: bool) -> None:
    """Change heading on the spot. A glider moves on both axes until it is in its new lane."""
    # One with a step still due in this tick has no corner to cut, and must keep that step.
    if velocity.motion != "glide" or velocity.heading == STILL or velocity.progress >= CELL:
        turn(velocity, heading)
        return
    # The part of a pixel that it has earned is not a place, so it is carried over unchanged.
    earned = velocity.progress % PIXEL
    velocity.progress -= earned
    x, y = offset(velocity, stopped)
    along = x * heading[0] + y * heading[1]
    velocity.heading = heading
    velocity.turned_at = middle(heading) + along
    velocity.progress = velocity.turned_at + earned
    velocity.drift = (x - heading[0] * along, y - heading[1] * along)


def facing(velocity: Velocity) -> Direction:
    """Its heading, or its last one if it is standing still."""
    return velocity.last if velocity.heading == STILL else velocity.heading


def _toward_zero(value: int, amount: int) -> int:
    return max(value - amount, 0) if value > 0 else min(value + amount, 0)


def note_step(velocity: Velocity, direction: Direction, moved: bool) -> None:
    """Use up the nudge that a step was taken for. After any other, the heading is due to be chosen again."""
    if velocity.nudge == direction:
        velocity.last, velocity.nudge = direction, None
        return
    velocity.arrived, velocity.drift, velocity.sliding = True, (0, 0), moved
    if moved:
        velocity.last = direction
