"""Systems: one behaviour to a file. This page is their running order."""

from ecs_games.components import Forager
from ecs_games.systems.collision import collision
from ecs_games.systems.elroy import cruise_elroy
from ecs_games.systems.forager import forage
from ecs_games.systems.ghost_targeting import ghost_targeting
from ecs_games.systems.given import expire_given
from ecs_games.systems.homing import go_home, leave_house
from ecs_games.systems.house import mark_zones, move_back_in, move_in, release
from ecs_games.systems.input import player_input
from ecs_games.systems.leaving_board import leave_board
from ecs_games.systems.lifetimes import expire, grow_old
from ecs_games.systems.maze_survey import choose_fruit_spot, survey_maze
from ecs_games.systems.moods import calm_down, restart_moods, scatter_and_chase
from ecs_games.systems.movement import movement
from ecs_games.systems.render import render
from ecs_games.systems.rules import open_rulebook, rules
from ecs_games.systems.speed import keep_pace, speed_by_state
from ecs_games.systems.steering import steering
from ecs_games.systems.trails import follow_trails, trace_trails

SYSTEMS = (
    # START
    *(trace_trails, survey_maze, choose_fruit_spot, move_in, open_rulebook),
    # INPUT
    player_input,
    # THINK
    *(scatter_and_chase, release, cruise_elroy, go_home, leave_house, ghost_targeting, steering),
    *(keep_pace, speed_by_state),
    # MOVE
    *(movement, follow_trails, mark_zones),
    # COLLIDE
    collision,
    # RULES, with a game's own systems between these two rows
    *(calm_down, expire_given, grow_old),
    *(rules, leave_board, expire, restart_moods, move_back_in),
)

BOTS = {Forager: forage}
"""Each gives the commands for the next tick, for the players that have its component."""

__all__ = ["BOTS", "SYSTEMS", "render"]
