"""What a player has pressed: which directions are its own, key repeat, and the queue of turns."""

from ecs_games.components import COMPASS, Direction, Player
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


class Gestures(Hook):
    """`(component)` gives the action for each gesture on a touch screen. An empty action turns a gesture off.

    The gestures are `tap`, `flick up`, `flick down`, and for each cell that a finger crosses `drag left`,
    `drag right` and `drag down`. `together` names an action that one thumb should hold along with another.
    """

    sort = "gestures"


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


def action_for(player: Player | None, action: str) -> str:
    """The second player's `fire` is `p2.fire`."""
    is_second = player is not None and player.number == 2
    return f"p2.{action}" if is_second and not action.startswith("p2.") else action


def pressed_before_moving(world: World) -> tuple[str, ...]:
    """This tick's other actions that came ahead of its first direction, and so must count before the move."""
    pressed = world.controls.pressed
    if len(pressed) < 2:
        return ()
    directions = (at for at, action in enumerate(pressed) if action.removeprefix("p2.") in COMPASS)
    return pressed[: next(directions, 0)]


def next_step(world: World, player: Player, pressed: Directions, held: Directions) -> Direction | None:
    """The step that is due in this tick: the oldest press that is waiting, or a repeat of a held key."""
    if not (pressed or held or player.turns or player.repeating) or world.schedule.frozen:
        return None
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
        direction, player.turns = player.turns[0], player.turns[1:]
        return direction
    if newest and player.repeat and player.repeat_in <= 0:
        player.repeat_in = gap
        return newest
    return None


def queue_turns(player: Player, heading: Direction, pressed: Directions) -> None:
    """A press is dropped if it would go straight on, or straight back."""
    for direction in pressed:
        latest = player.turns[-1] if player.turns else heading
        if direction not in (latest, opposite(latest)) and len(player.turns) < _QUEUED_TURNS:
            player.turns += (direction,)
