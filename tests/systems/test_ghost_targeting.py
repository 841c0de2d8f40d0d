import pytest

from ecs_games import AI
from ecs_games.systems import cruise_elroy, ghost_targeting

CHASING = "+++\nwaves = []\n+++\n"


def targets(world):
    world.run(cruise_elroy, ghost_targeting)
    return [ai.target for _, ai in world.query(AI)]


def test_each_ghost_has_his_own_aim(world_from):
    world = world_from(CHASING + "1234" + "." * 11 + "P", "pacman")
    assert targets(world) == [(15, 0), (11, 0), (26, 0), (15, 0)]


@pytest.mark.parametrize(("gap", "target"), [(8, (8, 0)), (7, (0, 1))])
def test_clyde_is_shy_within_eight_cells(world_from, gap, target):
    assert targets(world_from(CHASING + "4".ljust(gap) + "P", "pacman")) == [target]


def test_scattering_ghosts_make_for_their_corners(world_from):
    assert targets(world_from("1234P" + "." * 23, "pacman")) == [(25, -4), (2, -4), (27, 1), (0, 1)]


def test_an_angry_blinky_does_not_scatter(world_from):
    assert targets(world_from("1 P" + "." * 20, "pacman")) == [(2, 0)]
