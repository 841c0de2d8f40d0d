import pytest

from ecs_games import DOWN, LEFT, RIGHT, STILL, UP, Blocked, Collider, Moved, Player, Position, Velocity, World
from ecs_games.board import can_step, step
from ecs_games.components import Edge, Falls, Pushable, Pusher


@pytest.mark.parametrize(("direction", "noted"), [(RIGHT, True), (UP, False)])
def test_only_a_step_along_its_own_heading_is_noted_in_a_velocity(world, direction, noted):
    mover = world.spawn(Position(5, 5), Velocity(RIGHT, arrived=False))
    assert step(world, mover, direction)
    assert (world.get(mover, Velocity).arrived, world.get(mover, Velocity).last == direction) == (noted, noted)


def test_a_step_nowhere_is_no_step(world):
    assert not step(world, world.spawn(Position(), Velocity()), STILL)
    assert world.events.log == []


def test_a_step_into_a_wall_or_an_edge_is_blocked(world):
    mover, wall = world.spawn(Position(0, 0)), world.spawn(Position(1, 0), Collider())
    assert [step(world, mover, way) for way in (RIGHT, UP)] == [False, False]
    assert world.events.log == [Blocked(mover, wall, RIGHT), Blocked(mover, None, UP)]


def test_a_push_moves_the_crate_and_then_the_pusher(world):
    pusher, crate = world.spawn(Position(2, 0), Pusher()), world.spawn(Position(1, 0), Pushable(), Collider())
    assert [step(world, pusher, LEFT), step(world, pusher, LEFT)] == [True, False]
    assert world.events.log == [
        Moved(crate, (1, 0), (0, 0), LEFT),
        Moved(pusher, (2, 0), (1, 0), LEFT),
        Blocked(pusher, crate, LEFT),
    ]


@pytest.mark.parametrize(("rule", "is_free"), [("remove", True), ("block", False)])
def test_a_crate_can_be_pushed_off_an_edge_that_removes_it(world, rule, is_free):
    pusher = world.spawn(Position(1, 0), Pusher())
    crate = world.spawn(Position(0, 0), Pushable(), Collider(), Edge(rule))
    assert can_step(world, pusher, LEFT) == is_free
    step(world, pusher, LEFT)
    assert (Blocked(crate, None, LEFT) in world.events.log) == is_free


def test_a_wall_stops_a_crate_that_an_edge_would_remove(world):
    pusher = world.spawn(Position(2, 0), Pusher())
    world.spawn(Position(1, 0), Pushable(), Collider(), Edge("remove"))
    world.spawn(Position(0, 0), Collider())
    assert not can_step(world, pusher, LEFT)


@pytest.mark.parametrize(
    ("way", "on_the_ground", "moves"), [(UP, False, False), (UP, True, True), (RIGHT, False, True)]
)
def test_a_player_that_falls_cannot_step_up_in_mid_air(world, way, on_the_ground, moves):
    player = world.spawn(Position(5, 5), Velocity(way), Player(), Falls())
    if on_the_ground:
        world.spawn(Position(5, 6), Collider())
    assert step(world, player, way) == moves


@pytest.mark.parametrize(
    ("cell", "heading", "bounced"),
    [
        ((1, 2), DOWN, UP),
        ((1, 2), (1, 1), (1, -1)),
        ((2, 1), (1, 1), (-1, 1)),
        ((2, 2), (1, 1), (-1, -1)),
    ],
)
def test_a_bounce_reverses_only_the_axis_that_meets_the_edge(cell, heading, bounced):
    world = World(3, 3)
    ball = world.spawn(Position(*cell), velocity := Velocity(heading), Edge("bounce"))
    step(world, ball, heading)
    assert velocity.heading == bounced
