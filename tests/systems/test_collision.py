import pytest

from ecs_games import LEFT, RIGHT, Collider, Moved, Position, Touched, Velocity
from ecs_games.board import step
from ecs_games.components import Restless
from ecs_games.systems import collision, movement

KINDS = {">": {"velocity": "right 1"}, "<": {"velocity": "left 1"}, "$": {"look": "dot"}}


def contacts(world, ticks):
    found = []
    for _ in range(ticks):
        world.run(movement, collision)
        found += world.events(Touched)
    return found


@pytest.mark.parametrize("gap", range(6))
@pytest.mark.parametrize("speeds", [(7, 7), (7, 9.5), (3, 11), (60, 60), (60, 23)])
def test_head_on_is_exactly_one_contact(board, gap, speeds):
    kinds = {">": {"velocity": f"right {speeds[0]}"}, "<": {"velocity": f"left {speeds[1]}"}}
    world = board(f"{'':20}>{'':{gap}}<{'':20}", kinds, clock="real")
    assert contacts(world, 90) == [Touched(1, 2)]


def test_following_closely_is_no_contact(board):
    assert contacts(board(">>    ", KINDS), 3) == []


def test_a_swap_can_be_made_to_pass_through(board):
    ghostly = {"velocity": "left 1", "collider": {"body": "sensor", "swaps": False}}
    assert contacts(board(" >< ", KINDS | {"<": ghostly}), 1) == []


def test_a_fast_mover_touches_what_it_passes(board):
    world = board(">$$$     ", KINDS | {">": {"velocity": "right 240"}}, clock="real")
    assert contacts(world, 1) == [Touched(1, 2), Touched(1, 3), Touched(1, 4)]


def test_resting_together_is_reported_once(board):
    assert contacts(board(">$#", KINDS), 4) == [Touched(1, 2)]


def test_an_entity_that_passes_through_swaps_does_not_hide_the_swaps_of_others(board):
    world = board(" >< ", KINDS)
    world.spawn(Position(3, 0), Collider("sensor", swaps=False))
    assert contacts(world, 1) == [Touched(1, 2)]


def test_a_pair_at_rest_is_not_reported_again_when_something_else_moves(board):
    assert contacts(board(">$#\n>    ", KINDS), 4) == [Touched(1, 2)]


def test_a_wide_entity_touches_with_each_of_its_cells(board):
    tall = {"velocity": "right 1", "collider": {"body": "sensor", "cells": "#/#"}}
    assert contacts(board(">  \n $ ", KINDS | {">": tall}), 1) == [Touched(1, 2)]


def test_a_meeting_in_a_freeze_is_reported_when_the_freeze_ends(world):
    pair = world.spawn(Position()), world.spawn(Position())
    world.schedule.freeze(1)
    heard = []
    for _ in range(3):
        world.step()
        heard.append(world.events(Touched))
    assert heard == [[], [], [Touched(*pair)]]


def test_two_steps_by_one_system_touch_what_is_in_the_cell_between(world):
    mover, coin = world.spawn(Position(0, 0)), world.spawn(Position(1, 0))
    world.run(lambda world: [step(world, mover, RIGHT) for _ in range(2)], collision)
    assert world.events(Touched) == [Touched(mover, coin)]


def test_a_fast_mover_touches_what_is_in_one_cell_before_it_goes_on_to_the_next(board):
    world = board(">$ ", KINDS | {">": {"velocity": "right 120"}}, clock="real")
    world.run(movement, collision)
    assert [type(event) for event in world.events.log] == [Moved, Touched, Moved]


def test_a_swap_in_a_freeze_is_never_reported(world):
    left = world.spawn(Position(0, 0), Velocity(nudge=RIGHT), Restless())
    world.spawn(Position(1, 0), Velocity(nudge=LEFT), Restless())
    world.schedule.freeze(1)
    for _ in range(3):
        world.step()
        assert world.events(Touched) == []
    assert world.cell_of(left) == (1, 0)
