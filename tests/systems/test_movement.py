import pytest

from ecs_games import (
    DOWN,
    RIGHT,
    UP,
    Blocked,
    Collider,
    Game,
    Moved,
    Playthrough,
    Position,
    Velocity,
    component,
    system,
)
from ecs_games.board import step
from ecs_games.components import CELL, Restless
from ecs_games.systems import leave_board, movement, player_input
from ecs_games.testing import picture

MOVER = {">": {"velocity": "right 1"}}
PUSHING = {"@": {"player": True, "pusher": 2}, "$": {"pushable": True, "collider": "solid"}}


@pytest.mark.parametrize("speed", [1, 2.5, 7, 60, 90])
def test_speed_is_cells_a_second(world, speed):
    mover = world.spawn(Position(), Velocity(RIGHT, speed, "jump"))
    world.run(movement, ticks=60)
    assert world.get(mover, Position).x == int(speed)


def test_a_step_and_a_block_are_reported(board):
    world = board("> #", MOVER)
    world.run(movement)
    assert world.events.log == [Moved(1, (0, 0), (1, 0), RIGHT)]
    world.run(movement)
    assert world.events.log == [Blocked(1, 2, RIGHT)]


@pytest.mark.parametrize(
    ("edges", "after"), [("block", "   >"), ("wrap", " >"), ("bounce", "  >"), ("remove", "")]
)
def test_a_mover_obeys_the_games_edge_rule(board, edges, after):
    world = board("   >", MOVER, edges=edges)
    world.run(movement, leave_board, ticks=2)
    assert picture(world).replace("\n", "") == after


def test_a_kinds_own_edge_overrides_the_games(board):
    world = board(" >\n w", MOVER | {"w": {"velocity": "right 1", "edge": "wrap"}})
    world.run(movement)
    assert picture(world) == " >\nw"


def test_a_door_admits_only_those_it_names(board):
    door = {"collider": {"admits": "pusher"}}
    world = board(">- \np- ", MOVER | {"-": door, "p": {"velocity": "right 1", "pusher": 1}})
    world.run(movement, ticks=2)
    assert picture(world) == ">-\n -p"


@pytest.mark.parametrize(
    ("before", "after"), [("@$$ ", " @$$"), ("@$$$ ", "@$$$"), ("@$#", "@$#"), ("@$", "@$"), ("@ $", " @$")]
)
def test_a_pusher_moves_a_row_of_crates_that_has_room(board, before, after):
    world = board(before, PUSHING)
    world.run(player_input, movement, press="right")
    assert picture(world) == after


@pytest.mark.parametrize("strength", [1, 2, 3])
def test_a_pusher_moves_as_many_as_its_strength_and_no_more(board, strength):
    for crates, x in ((strength, 1), (strength + 1, 0)):
        world = board("@" + "$" * crates + " ", PUSHING | {"@": {"player": True, "pusher": strength}})
        world.run(player_input, movement, press="right")
        assert picture(world) == " " * x + "@" + "$" * crates


def test_every_cell_of_a_footprint_must_fit(board):
    world = board(">   \n   #", {">": {"velocity": "right 1", "collider": {"cells": "#/#"}}})
    world.run(movement, ticks=5)
    assert picture(world) == "  >\n  >#"


def test_a_pushable_may_go_only_some_ways(board):
    world = board("@$ \n$  \n   ", PUSHING | {"$": {"pushable": ["left", "right"]}})
    for way in ("down", "right"):
        world.run(player_input, movement, press=way)
    assert picture(world) == " @$\n$"


def test_a_five_line_movement_keeps_every_ghost_going():
    @system(replaces="movement")
    def mine(world):
        if world.tick % 8 == 0:
            for entity, _, velocity in world.query(Position, Velocity):
                step(world, entity, velocity.heading)

    play, visited = Playthrough(Game("mine", extends="pacman", parts=[mine])), {"blinky": set(), "pinky": set()}
    for _ in range(700):
        play.step()
        for name, cells in visited.items():
            cells.add(play.world.cell_of(play.world.every(name)[0]))
    assert min(map(len, visited.values())) > 20


def test_a_mover_stands_still_for_the_ticks_of_its_wait(world):
    mover = world.spawn(Position(), Velocity(RIGHT, 60, "jump", wait=3))
    world.run(movement, ticks=5)
    assert world.cell_of(mover) == (2, 0)


def test_only_the_restless_move_in_a_freeze(world):
    world.spawn(Position(0, 0), Velocity(RIGHT, 60, "jump"))
    world.spawn(Position(0, 1), Velocity(RIGHT, 60, "jump"), Restless())
    world.schedule.freeze(5)
    world.step()
    assert [position.x for _, position in world.query(Position)] == [0, 1]


def test_an_entity_that_another_system_moves_is_left_alone(world):
    @component(moves=True)
    class Flying:
        pass

    mover = world.spawn(Position(), Velocity(RIGHT, 60), Flying())
    world.run(movement)
    assert world.cell_of(mover) == (0, 0)


@pytest.mark.parametrize(
    ("motion", "heading", "progress"),
    [("glide", RIGHT, CELL * 3 // 8), ("glide", DOWN, CELL // 2), ("slide", RIGHT, 0), ("jump", RIGHT, 0)],
)
def test_a_blocked_mover_rests_in_its_cell(world, motion, heading, progress):
    world.spawn(Position(0, 0), velocity := Velocity(heading, 70, motion))
    world.spawn(Position(*heading), Collider())
    world.run(movement)
    assert velocity.progress == progress


def test_a_nudge_is_one_extra_step_and_uses_up_no_progress(world):
    mover = world.spawn(Position(5, 5), Velocity(RIGHT, 30, "jump", nudge=UP))
    world.run(movement, ticks=2)
    assert world.cell_of(mover) == (6, 4)
