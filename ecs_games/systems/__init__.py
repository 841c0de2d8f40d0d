"""Systems: one behaviour to a file. The five to read first are here, and `general.py` has the running order."""

from ecs_games.core.pack import STANDARD
from ecs_games.core.schedule.ordering import arrange
from ecs_games.core.schedule.system import Phase, System
from ecs_games.systems.adventure.backdrop import draw_backdrop
from ecs_games.systems.adventure.bars import draw_overhead_bars
from ecs_games.systems.adventure.dialogue import close_dialogue
from ecs_games.systems.adventure.sight import remember_sights
from ecs_games.systems.adventure.travel import cross_edges, leave_threshold
from ecs_games.systems.ai.formations import march
from ecs_games.systems.ai.steering import steering
from ecs_games.systems.blocks import BLOCKS
from ecs_games.systems.blocks.dealing import dealing, holding, open_deck
from ecs_games.systems.blocks.drawing import draw_headroom, draw_landings
from ecs_games.systems.blocks.dropping import dropping
from ecs_games.systems.blocks.locking import lock_after_rules, locking
from ecs_games.systems.blocks.matching import clear_matches
from ecs_games.systems.blocks.press_order import order_presses
from ecs_games.systems.blocks.rotation import rotation
from ecs_games.systems.blocks.rows import clear_rows
from ecs_games.systems.bodies import BODIES
from ecs_games.systems.bodies.contacts import body_contacts
from ecs_games.systems.bodies.control import body_input, body_steering, drive_bodies
from ecs_games.systems.bodies.free_motion import free_motion
from ecs_games.systems.bodies.placing import (
    place_bodies,
    place_bodies_at_start,
    place_new_bodies,
)
from ecs_games.systems.bodies.platforming import climbing, jumping, slip_past_corners
from ecs_games.systems.collision import collision
from ecs_games.systems.foraging import FORAGING
from ecs_games.systems.general import GENERAL
from ecs_games.systems.ghost_targeting import ghost_targeting
from ecs_games.systems.grid.attachments import catch_up_with_holders, find_holders, follow_holders, take_hold
from ecs_games.systems.grid.carrying import carrying
from ecs_games.systems.grid.falling import fall, lose_footing
from ecs_games.systems.grid.fast_turns import turn_in_passing
from ecs_games.systems.grid.leaving_board import leave_board
from ecs_games.systems.grid.making_room import make_room, make_room_at_start
from ecs_games.systems.grid.point_blank import point_blank
from ecs_games.systems.grid.portals import portals
from ecs_games.systems.grid.speed import keep_pace, speed_by_state
from ecs_games.systems.input import player_input
from ecs_games.systems.life import LIFE
from ecs_games.systems.life.automata import evolve
from ecs_games.systems.life.drawing import draw_cells
from ecs_games.systems.lifecycle.lifetimes import expire, grow_old
from ecs_games.systems.lifecycle.spawning import shoot_before_moving, shooting, spawning
from ecs_games.systems.lifecycle.timed_components import expire_given
from ecs_games.systems.lifecycle.timers import run_timers
from ecs_games.systems.maze import MAZE
from ecs_games.systems.maze.drawing import place_banner
from ecs_games.systems.maze.elroy import cruise_elroy
from ecs_games.systems.maze.homing import go_home, leave_house
from ecs_games.systems.maze.house import mark_zones, move_back_in, move_in, release
from ecs_games.systems.maze.moods import calm_down, restart_moods, scatter_and_chase
from ecs_games.systems.maze.survey import choose_fruit_spot, survey_maze
from ecs_games.systems.movement import movement
from ecs_games.systems.render import render
from ecs_games.systems.rules import act_before_moving, begin_turn, open_rulebook, rules
from ecs_games.systems.snake import SNAKE
from ecs_games.systems.snake.drawing import draw_links
from ecs_games.systems.snake.trails import follow_trails, trace_trails

STANDARD.add(GENERAL, BODIES, SNAKE, MAZE, BLOCKS, LIFE, FORAGING)
SYSTEMS = tuple(each for each in arrange(STANDARD.all(System)) if each.phase is not Phase.RENDER)
"""Those that play a game, in running order. Every world has those that draw it."""

__all__ = [
    "act_before_moving",
    "begin_turn",
    "body_contacts",
    "body_input",
    "body_steering",
    "calm_down",
    "carrying",
    "catch_up_with_holders",
    "choose_fruit_spot",
    "clear_matches",
    "clear_rows",
    "climbing",
    "close_dialogue",
    "collision",
    "cross_edges",
    "cruise_elroy",
    "dealing",
    "draw_backdrop",
    "draw_cells",
    "draw_headroom",
    "draw_landings",
    "draw_links",
    "draw_overhead_bars",
    "drive_bodies",
    "dropping",
    "evolve",
    "expire",
    "expire_given",
    "fall",
    "find_holders",
    "follow_holders",
    "follow_trails",
    "free_motion",
    "ghost_targeting",
    "go_home",
    "grow_old",
    "holding",
    "jumping",
    "keep_pace",
    "leave_board",
    "leave_house",
    "leave_threshold",
    "lock_after_rules",
    "locking",
    "lose_footing",
    "make_room",
    "make_room_at_start",
    "march",
    "mark_zones",
    "move_back_in",
    "move_in",
    "movement",
    "open_deck",
    "open_rulebook",
    "order_presses",
    "place_banner",
    "place_bodies",
    "place_bodies_at_start",
    "place_new_bodies",
    "player_input",
    "point_blank",
    "portals",
    "release",
    "remember_sights",
    "render",
    "restart_moods",
    "rotation",
    "rules",
    "run_timers",
    "scatter_and_chase",
    "shoot_before_moving",
    "shooting",
    "slip_past_corners",
    "spawning",
    "speed_by_state",
    "steering",
    "survey_maze",
    "take_hold",
    "trace_trails",
    "turn_in_passing",
]
