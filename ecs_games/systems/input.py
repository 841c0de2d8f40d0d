"""Input: turn the players' actions into headings and steps."""

from ecs_games.board.heading import cut_corner, turn
from ecs_games.board.terrain import is_open
from ecs_games.components import COMPASS, STILL, Direction, Player, Position, Velocity
from ecs_games.components.values import opposite
from ecs_games.core.schedule import Phase, system
from ecs_games.core.world import World

ACTIONS_OF_PLAYER = {1: COMPASS, 2: {f"p2.{name}": way for name, way in COMPASS.items()}}
_QUEUED_TURNS = 3


@system(Phase.INPUT, needs=Player, while_frozen=True)
def player_input(world: World) -> None:
    """Turn actions into headings and steps."""
    controls = world.controls
    for entity, position, velocity, player in world.query(Position, Velocity, Player):
        pressed = _directions(player, controls.pressed) if controls.pressed else ()
        held = _directions(player, controls.held) if controls.held else ()
        if player.control == "steer":
            if pressed:
                player.turns = pressed[-1:]
            if (player.turns or held) and world.tick >= world.frozen_until:
                _steer(world, entity, position, velocity, player, (player.turns or held)[-1])
        elif player.control == "drive":
            _drive(velocity, player, pressed)
        elif (pressed or held or player.turns or player.repeating) and not world.frozen:
            _step(world, velocity, player, pressed, held)
        velocity.arrived = False


def _directions(player: Player, actions: tuple[str, ...]) -> tuple[Direction, ...]:
    known = ACTIONS_OF_PLAYER[player.number]
    directions: tuple[Direction, ...] = ()
    for action in actions:
        if known.get(action) in player.ways:
            directions += (known[action],)
    return directions


def _steer(
    world: World, entity: int, position: Position, velocity: Velocity, player: Player, wanted: Direction
) -> None:
    if wanted == velocity.heading:
        player.turns = ()
    elif is_open(world, entity, position.cell, wanted):
        cut_corner(velocity, wanted, stopped=not is_open(world, entity, position.cell, velocity.heading))
        player.turns = ()


def _drive(velocity: Velocity, player: Player, pressed: tuple[Direction, ...]) -> None:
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


def _step(
    world: World,
    velocity: Velocity,
    player: Player,
    pressed: tuple[Direction, ...],
    held: tuple[Direction, ...],
) -> None:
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
