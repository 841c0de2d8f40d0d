"""Systems: one behaviour to a file. This page is their running order."""

from ecs_games.components import Forager, Stacker
from ecs_games.core.pack import STANDARD
from ecs_games.rules.gifts import expire_given
from ecs_games.scene.shapes import animated, ground, items, solids
from ecs_games.systems.blocks import shapes as blocks_shapes
from ecs_games.systems.blocks.dealing import dealing, holding, open_deck
from ecs_games.systems.blocks.dropping import dropping
from ecs_games.systems.blocks.locking import locking
from ecs_games.systems.blocks.matching import clear_matches
from ecs_games.systems.blocks.rotation import rotation
from ecs_games.systems.blocks.rows import clear_rows
from ecs_games.systems.blocks.stacker import stack
from ecs_games.systems.carrying import carrying
from ecs_games.systems.collision import collision
from ecs_games.systems.falling import fall, lose_footing
from ecs_games.systems.foraging.forager import forage
from ecs_games.systems.formations import march
from ecs_games.systems.ghost_targeting import ghost_targeting
from ecs_games.systems.input import player_input
from ecs_games.systems.leaving_board import leave_board
from ecs_games.systems.life.automata import evolve
from ecs_games.systems.lifetimes import expire, grow_old
from ecs_games.systems.maze import shapes as maze_shapes
from ecs_games.systems.maze.elroy import cruise_elroy
from ecs_games.systems.maze.homing import go_home, leave_house
from ecs_games.systems.maze.house import mark_zones, move_back_in, move_in, release
from ecs_games.systems.maze.moods import calm_down, restart_moods, scatter_and_chase
from ecs_games.systems.maze.survey import choose_fruit_spot, survey_maze
from ecs_games.systems.movement import movement
from ecs_games.systems.portals import portals
from ecs_games.systems.render import render
from ecs_games.systems.rules import open_rulebook, rules
from ecs_games.systems.snake import shapes as snake_shapes
from ecs_games.systems.snake.trails import follow_trails, trace_trails
from ecs_games.systems.spawning import shooting, spawning
from ecs_games.systems.speed import keep_pace, speed_by_state
from ecs_games.systems.steering import steering

SYSTEMS = (
    # START
    *(trace_trails, survey_maze, choose_fruit_spot, move_in, open_deck, open_rulebook),
    # INPUT
    *(holding, player_input),
    # THINK
    *(scatter_and_chase, release, cruise_elroy, go_home, leave_house, ghost_targeting, steering),
    *(march, rotation, keep_pace, speed_by_state),
    # MOVE
    *(movement, dropping, carrying, lose_footing, fall, follow_trails, portals, mark_zones, evolve),
    # COLLIDE
    collision,
    # RULES, with a game's own systems between these two rows
    *(calm_down, expire_given, grow_old, spawning, shooting, locking, clear_rows, clear_matches),
    *(rules, leave_board, expire, restart_moods, move_back_in, dealing),
)

BOTS = {Forager: forage, Stacker: stack}
"""Each gives the commands for the next tick, for the players that have its component."""

__all__ = [
    "SYSTEMS",
    "calm_down",
    "carrying",
    "choose_fruit_spot",
    "clear_matches",
    "clear_rows",
    "collision",
    "cruise_elroy",
    "dealing",
    "dropping",
    "evolve",
    "expire",
    "expire_given",
    "fall",
    "follow_trails",
    "ghost_targeting",
    "go_home",
    "grow_old",
    "holding",
    "keep_pace",
    "leave_board",
    "leave_house",
    "locking",
    "lose_footing",
    "march",
    "mark_zones",
    "move_back_in",
    "move_in",
    "movement",
    "open_deck",
    "open_rulebook",
    "player_input",
    "portals",
    "release",
    "render",
    "restart_moods",
    "rotation",
    "rules",
    "scatter_and_chase",
    "shooting",
    "spawning",
    "speed_by_state",
    "steering",
    "survey_maze",
    "trace_trails",
]

STANDARD.add(solids, ground, items, animated, blocks_shapes, maze_shapes, snake_shapes)
