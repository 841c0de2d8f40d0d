"""Tests of one system. `world` begins empty, and `world.run` runs only the system that it is given."""

import pytest

from ecs_games import AI, RIGHT, Player, Position, Velocity
from ecs_games.components import Hunter
from ecs_games.systems import ghost_targeting

# A ghost's Hunter component decides where it aims. A cell is (x, y), and y grows downward.
BLINKY = Hunter()
PINKY = Hunter(ahead=4)
CLYDE = Hunter(shy=8, corner=(0, 30))


def test_blinky_aims_at_pacman(world):
    world.spawn(Position(5, 5), Velocity(RIGHT), Player())  # Pac-Man, facing right.
    ghost = world.spawn(Position(20, 20), Velocity(), AI("target"), BLINKY)
    world.run(ghost_targeting)
    assert world.get(ghost, AI).target == (5, 5)


def test_pinky(world):
    pytest.fail("write this test")


def test_clyde_far_from_pacman(world):
    pytest.fail("write this test")


def test_clyde_near_pacman(world):
    pytest.fail("write this test")
