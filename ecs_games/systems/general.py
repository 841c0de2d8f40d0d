"""The pack that belongs to no genre. Its systems are listed in running order."""

from ecs_games.components import (
    Backdrop,
    Bar,
    Camera,
    Edges,
    Hidden,
    Hud,
    Label,
    Landmarks,
    Leads,
    Look,
    Looks,
    Neighbors,
    Opaque,
    Opponent,
    SearchIgnores,
    Sight,
    Transparent,
    Tumbling,
    control,
    lifecycle,
    motion,
)
from ecs_games.core.pack import Pack
from ecs_games.rules.effects import places, steps, verbs
from ecs_games.scene.frame import renderer
from ecs_games.scene.hud import gauges
from ecs_games.scene.shapes import animated, gems, ground, items, solids, tabletop
from ecs_games.systems.adventure.backdrop import draw_backdrop
from ecs_games.systems.adventure.bars import draw_overhead_bars
from ecs_games.systems.adventure.dialogue import close_dialogue
from ecs_games.systems.adventure.sight import remember_sights
from ecs_games.systems.adventure.travel import cross_edges, leave_threshold
from ecs_games.systems.ai.formations import march
from ecs_games.systems.ai.steering import steering
from ecs_games.systems.collision import collision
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
from ecs_games.systems.lifecycle import validation
from ecs_games.systems.lifecycle.lifetimes import expire, grow_old
from ecs_games.systems.lifecycle.spawning import shoot_before_moving, shooting, spawning
from ecs_games.systems.lifecycle.timed_components import expire_given
from ecs_games.systems.lifecycle.timers import run_timers
from ecs_games.systems.movement import movement
from ecs_games.systems.render import render
from ecs_games.systems.rules import act_before_moving, begin_turn, open_rulebook, rules

GENERAL = Pack(
    "general",
    *(control, motion, lifecycle, Look, Looks, Label, Hidden, Tumbling, Edges, Hud, Landmarks),
    *(Camera, Backdrop, Opponent, SearchIgnores, renderer),
    *(verbs, steps, places, validation, gauges, solids, ground, items, animated, tabletop, gems),
    *(Bar, Sight, Opaque, Transparent),
    *(Leads, Neighbors),
    # START
    *(open_rulebook, make_room_at_start, find_holders),
    # INPUT
    *(close_dialogue, remember_sights),
    *(begin_turn, run_timers, act_before_moving, shoot_before_moving, player_input, turn_in_passing),
    # THINK
    *(steering, march, keep_pace, speed_by_state, take_hold),
    # MOVE
    *(point_blank, movement, carrying, lose_footing, fall),
    *(portals, follow_holders),
    # COLLIDE
    *(leave_threshold, collision),
    # RULES, with a game's own systems between these two rows
    *(expire_given, grow_old, spawning, shooting),
    *(rules, cross_edges, leave_board, expire, make_room, catch_up_with_holders),
    # RENDER
    *(draw_backdrop, render, draw_overhead_bars),
    signals=("start", "spawned", "shot", "expired", "teleported", "arrived"),
)
