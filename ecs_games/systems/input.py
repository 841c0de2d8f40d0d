"""Input: turn the players' actions into headings and steps."""

from ecs_games.board.heading import choose_later, steers_itself
from ecs_games.components import CELL, Player, Position, Velocity
from ecs_games.core.schedule.system import BetweenCells, Phase, system
from ecs_games.core.world import World
from ecs_games.systems.grid.control_schemes import directions_in, drive, steer, step


@system(Phase.INPUT, needs=Player, while_frozen=True)
def player_input(world: World) -> None:
    """Turn actions into headings and steps."""
    controls = world.controls
    for entity, _, velocity, player in world.query(
        Position, Velocity, Player, without=world.entities.moving_types
    ):
        pressed = directions_in(controls.pressed, player) if controls.pressed else ()
        held = directions_in(controls.held, player) if controls.held else ()
        if player.control == "step":
            has_chosen = step(world, velocity, player, pressed, held)
        elif player.control == "steer":
            has_chosen = steer(world, entity, velocity, player, pressed, held)
        else:
            has_chosen = drive(velocity, player, pressed)
        # Where the player has chosen nothing, an `ai` or a `formation` may.
        if velocity.arrived and (has_chosen or not steers_itself(world, entity)):
            choose_later(velocity)


@system(Phase.INPUT, needs=Player, on=BetweenCells, each_cell=True)
def turn_in_passing(world: World) -> None:
    """Let a player who crosses several cells in one tick turn in any of them."""
    for entity, _, velocity, player in world.query(
        Position, Velocity, Player, without=world.entities.moving_types
    ):
        if player.control == "step" or not velocity.arrived or velocity.progress < CELL:
            continue
        if player.control == "steer":
            has_chosen = steer(world, entity, velocity, player, (), directions_in(world.controls.held, player))
        else:
            has_chosen = drive(velocity, player, ())
        if has_chosen:
            choose_later(velocity)
