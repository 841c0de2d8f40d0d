"""Input: turn the players' actions into headings and steps.

It reads `world.controls` and each Player, and writes the Velocity: its `heading`, or a `nudge` for one step.
Turns that must wait are kept in the Player. It moves nothing: Movement does that, later in the same tick.
"""

from ecs_games.board.heading import choose_later, cut_corner, middle, steers_itself, turn
from ecs_games.board.stepping import can_step
from ecs_games.components import STILL, Player, Position, Velocity
from ecs_games.components.values import opposite
from ecs_games.core.schedule.system import Phase, system
from ecs_games.core.world import World
from ecs_games.systems.grid.presses import Directions, directions_in, next_step, queue_turns


@system(Phase.INPUT, needs=Player, while_frozen=True)
def player_input(world: World) -> None:
    """Turn actions into headings and steps."""
    controls, moved_otherwise = world.controls, world.entities.moving_types
    for entity, _, velocity, player in world.query(Position, Velocity, Player, without=moved_otherwise):
        pressed = directions_in(controls.pressed, player) if controls.pressed else ()
        held = directions_in(controls.held, player) if controls.held else ()
        if player.control == "step":
            # As in Sokoban: one cell for each press, and more while the key is held.
            velocity.nudge = next_step(world, player, pressed, held) or velocity.nudge
            has_chosen = False
        elif player.control == "steer":
            has_chosen = steer(world, entity, velocity, player, pressed, held)
        else:
            has_chosen = drive(velocity, player, pressed)
        # Where the player has chosen nothing, an `ai` or a `formation` on the same entity may.
        if velocity.arrived and (has_chosen or not steers_itself(world, entity)):
            choose_later(velocity)


def steer(
    world: World, entity: int, velocity: Velocity, player: Player, pressed: Directions, held: Directions
) -> bool:
    """As in Pac-Man: the last press is remembered until that way is open. True if the player has its way."""
    if pressed:
        player.turns = pressed[-1:]
    if not (player.turns or held) or world.schedule.frozen:
        return False
    wanted, heading = (player.turns or held)[-1], velocity.heading
    if wanted != heading:
        if not can_step(world, entity, wanted):
            return False
        is_at_a_wall = velocity.progress > middle(heading) and not can_step(world, entity, heading)
        cut_corner(velocity, wanted, is_at_a_wall)  # This sets velocity.heading.
    player.turns = ()
    return True


def drive(velocity: Velocity, player: Player, pressed: Directions) -> bool:
    """As in Snake: quick turns are queued, and taken one to a cell. True if the player has its way."""
    if velocity.last == STILL:
        velocity.last = velocity.heading
    queue_turns(player, velocity.heading, pressed)
    # A heading that differs from the last step is a turn that is still to be taken, unless a wall forbids it.
    has_bumped = velocity.arrived and not velocity.sliding
    if player.turns and (velocity.heading == velocity.last or has_bumped):
        if player.turns[0] != opposite(velocity.last) or velocity.heading == velocity.last:
            turn(velocity, player.turns[0])  # This sets velocity.heading.
        player.turns = player.turns[1:]
    return velocity.heading != velocity.last or velocity.heading in pressed
