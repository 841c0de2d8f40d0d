"""The house, with the systems that survey it, let ghosts out of it and bring them back."""

import pytest

from ecs_games import Position, Respawned, Velocity
from ecs_games.components import Landmarks, Maze, Release
from ecs_games.systems import (
    cruise_elroy,
    go_home,
    leave_house,
    mark_zones,
    move_back_in,
    movement,
    release,
    speed_by_state,
    steering,
)
from ecs_games.systems.maze.homing import make_eaten

MAZE = (
    """\
###########
#....1....#
#.###-###.#
 .#3 2 4#. 
#.#######.#
#....P....#
"""
    + "#.........#\n" * 12
    + "###########"
)


def waiting(world):
    return [name for name in ("pinky", "inky", "clyde") if world.matches(world.every(name)[0], "waiting")]


def eat(world, dots):
    for _ in range(dots):
        world.despawn(world.every("pellet")[0])
        world.run(release)


def die(world):
    world.run(move_back_in, events=[Respawned(each) for each in world.every("actor")])


def test_the_house_tunnels_and_fruit_cell_are_worked_out(world_from):
    world = world_from(MAZE, "pacman")
    assert world.resource(Maze).house == tuple((x, 3) for x in range(3, 8))
    assert world.resource(Maze).tunnels == tuple((x, 3) for x in (-2, -1, 0, 10, 11, 12))
    assert world.resource(Landmarks).cells["fruit_spot"] == (5, 5)


def test_front_matter_overrides_them(world_from):
    world = world_from("+++\nmaze = { house = [[5, 3]], tunnels = [], fruit = [1, 1] }\n+++\n" + MAZE, "pacman")
    assert (waiting(world), world.resource(Maze).tunnels) == (["pinky"], ())
    assert world.resource(Landmarks).cells["fruit_spot"] == (1, 1)


def test_personal_counters_count_for_the_first_in_line(world_from):
    world = world_from(MAZE, "pacman")
    world.run(release)
    for dots, left in ((29, ["inky", "clyde"]), (1, ["clyde"]), (59, ["clyde"]), (1, [])):
        eat(world, dots)
        assert waiting(world) == left


def test_the_global_counter_takes_over_after_a_death(world_from):
    world = world_from(MAZE, "pacman")
    die(world)
    for dots, left in ((6, 3), (1, 2), (9, 2), (1, 1), (15, 1)):
        eat(world, dots)
        assert len(waiting(world)) == left
    assert world.resource(Release).eaten_since_death is None


def test_four_idle_seconds_free_one(world_from):
    world = world_from(MAZE, "pacman")
    world.run(release, ticks=239)
    assert waiting(world) == ["inky", "clyde"]
    world.run(release)
    assert waiting(world) == ["clyde"]


def test_a_freed_ghost_leaves_by_the_door_and_turns_left(world_from):
    world = world_from(MAZE, "pacman")
    [pinky] = world.every("pinky")
    world.run(release, leave_house, steering, speed_by_state, movement, mark_zones, ticks=38)
    assert (world.get(pinky, Position).cell, world.matches(pinky, "indoors")) == ((4, 1), False)


def test_eyes_go_to_pinkys_place_for_blinky_who_leaves_at_once(world_from):
    world = world_from(MAZE, "pacman")
    [blinky] = world.every("blinky")
    world.get(blinky, Position).cell = (5, 9)
    make_eaten(world, blinky)
    while world.matches(blinky, "eaten") and world.tick < 600:
        world.run(go_home, speed_by_state, movement)
    assert (world.get(blinky, Position).cell, world.matches(blinky, "leaving")) == ((5, 3), True)
    assert world.get(blinky, Velocity).arrived


def test_after_a_death_elroy_waits_for_the_last_to_leave(world_from):
    world = world_from("+++\ntuning.elroy1_dots = 999\n+++\n" + MAZE, "pacman")
    die(world)
    for left, angry in ((3, 0), (2, 0), (1, 0), (0, 1)):
        world.run(cruise_elroy)
        assert (len(waiting(world)), world.count("angry")) == (left, angry)
        world.run(release, ticks=240)


GHOST = {"resident": {"rank": 1, "dots": 9}, "ai": "wander", "velocity": "1"}
HOUSE = {"door": {"collider": {"admits": ["leaving", "eaten"]}}, "ant": GHOST, "bee": GHOST}


@pytest.mark.parametrize(
    ("picture", "effect"),
    [("@..-.c", "spawn ant at coin"), ("@.b-.c", "spawn ant at coin"), ("@.a-.c", "move ant to coin")],
)
def test_a_resident_that_is_put_in_the_house_waits_and_is_let_out(any_way, picture, effect):
    game = any_way(picture, {"action": "up", "do": effect}, settings={"release": {"idle_seconds": 9}}, **HOUSE)
    game.run(3, "up")
    assert game.world.every("waiting") == [game.one("ant")]
    game.run(9 * game.rate + 8)
    assert game.world.count("waiting") == game.world.count("indoors") == 0


def test_a_resident_that_leaps_out_waits_no_more(sketch):
    game = sketch("@.c.-a", {"action": "up", "do": "move ant to coin"}, **HOUSE)
    assert game.world.count("waiting") == 1
    assert (game.run(3, "up") != "@.a.-.", game.world.count("waiting")) == (True, 0)


def test_a_resident_that_can_walk_in_is_not_kept(sketch):
    ant = GHOST | {"ai": "patrol", "velocity": "right 1"}
    game = sketch("@a-.", ant=ant, door={"collider": {"admits": ["leaving", "ant"]}})
    assert [game.run() for _ in range(4)] == ["@.a.", "@.-a", "@.a.", "@a-."]
