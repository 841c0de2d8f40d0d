"""The three ways in which a `player` answers to the directions. Each says whether it has chosen the heading."""

from ecs_games.board.heading import cut_corner, middle, turn
from ecs_games.board.stepping import can_step
from ecs_games.components import COMPASS, STILL, Direction, Player, Velocity
from ecs_games.components.values import opposite
from ecs_games.core.hooks import Hook
from ecs_games.core.world import World

Directions = tuple[Direction, ...]
ACTIONS_OF_PLAYER = {1: COMPASS, 2: {f"p2.{name}": way for name, way in COMPASS.items()}}
_QUEUED_TURNS = 3


class Heeds(Hook):
    """`(component)` gives the actions that it answers to, each with the name that players should see.

    An empty name is for a direction that it makes its player ignore.
    """

    sort = "heeding"


class LongPress(Hook):
    """`(world, entity)` gives the actions that one keystroke holds down, each with whether it still goes on.

    It is asked only in a terminal that cannot tell when a key is let go.
    """

    sort = "long press"


def directions_in(actions: tuple[str, ...], player: Player) -> Directions:
    """Those that are this player's, in order."""
    directions: Directions = ()
    for action in actions:
        if (direction := ACTIONS_OF_PLAYER[player.number].get(action)) in player.ways:
            directions += (direction,)
    return directions


def pressed_before_moving(world: World) -> tuple[str, ...]:
    """This tick's other actions that came ahead of its first direction, and so must count before the move."""
    pressed = world.controls.pressed
    if len(pressed) < 2:
        return ()
    return pressed[
        : next((at for at, action in enumerate(pressed) if action.removeprefix("p2.") in COMPASS), 0)
    ]


def step(world: World, velocity: Velocity, player: Player, pressed: Directions, held: Directions) -> bool:
    """A cell for each press, and more while a key is held. The heading is left alone."""
    if not (pressed or held or player.turns or player.repeating) or world.schedule.frozen:
        return False
    player.turns = (player.turns + pressed)[:_QUEUED_TURNS]
    newest = held[-1] if held else None
    delay, gap = world.controls.repeat
    delay, gap = delay or world.ticks(player.delay), gap or world.ticks(player.repeat)
    if pressed or newest != player.repeating:
        # A key that was held all along goes straight on repeating when a newer one is let go.
        player.repeat_in = delay if pressed else gap
        player.repeating = newest
    else:
        player.repeat_in -= 1
    if player.turns:
        velocity.nudge, player.turns = player.turns[0], player.turns[1:]
    elif newest and player.repeat and player.repeat_in <= 0:
        velocity.nudge, player.repeat_in = newest, gap
    return False


def steer(
    world: World, entity: int, velocity: Velocity, player: Player, pressed: Directions, held: Directions
) -> bool:
    """The last press is remembered until that way is open."""
    if pressed:
        player.turns = pressed[-1:]
    if not (player.turns or held) or world.schedule.frozen:
        return False
    wanted = (player.turns or held)[-1]
    if wanted != velocity.heading:
        if not can_step(world, entity, wanted):
            return False
        # Only one that is past the middle of its cell can have been held back there.
        held_back = velocity.progress > middle(velocity.heading) and not can_step(
            world, entity, velocity.heading
        )
        cut_corner(velocity, wanted, held_back)
    player.turns = ()
    return True


def drive(velocity: Velocity, player: Player, pressed: Directions) -> bool:
    """Quick turns are queued, one for each cell, and none goes back on itself."""
    if velocity.last == STILL:
        velocity.last = velocity.heading
    for direction in pressed:
        latest = player.turns[-1] if player.turns else velocity.heading
        if direction not in (latest, opposite(latest)) and len(player.turns) < _QUEUED_TURNS:
            player.turns += (direction,)
    # A heading that differs from the last step is a turn that is still to be taken.
    if player.turns and velocity.heading == velocity.last:
        turn(velocity, player.turns[0])
        player.turns = player.turns[1:]
    return velocity.heading != velocity.last or velocity.heading in pressed
