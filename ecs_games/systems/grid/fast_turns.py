"""Turning for a player who crosses several cells in one tick."""

from ecs_games.board.heading import choose_later
from ecs_games.components import CELL, Player, Position, Velocity
from ecs_games.core.schedule.system import BetweenCells, Phase, system
from ecs_games.core.world import World
from ecs_games.systems.grid.presses import directions_in
from ecs_games.systems.input import drive, steer


@system(Phase.INPUT, needs=Player, on=BetweenCells, each_cell=True)
def turn_in_passing(world: World) -> None:
    """Let a player who crosses several cells in one tick turn in any of them."""
    moved_otherwise = world.entities.moving_types
    for entity, _, velocity, player in world.query(Position, Velocity, Player, without=moved_otherwise):
        if player.control == "step" or not velocity.arrived or velocity.progress < CELL:
            continue
        if player.control == "steer":
            has_chosen = steer(world, entity, velocity, player, (), directions_in(world.controls.held, player))
        else:
            has_chosen = drive(velocity, player, ())
        if has_chosen:
            choose_later(velocity)
