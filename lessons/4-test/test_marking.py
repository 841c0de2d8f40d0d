"""These tests mark the lesson, by giving your tests a system that is wrong. Leave them as they are."""

from dataclasses import replace

import pytest
import test_ghosts

from ecs_games.components import Hunter
from ecs_games.systems import ghost_targeting

MISTAKES = {
    "Pinky aims at Pac-Man": (test_ghosts.test_pinky, {"ahead": 0}),
    "Clyde always runs away": (test_ghosts.test_clyde_far_from_pacman, {"shy": 10_000}),
    "Clyde never runs away": (test_ghosts.test_clyde_near_pacman, {"shy": 0}),
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_your_test_notices_if(mistake, world, monkeypatch):
    your_test, changes = MISTAKES[mistake]

    def wrong_targeting(world):
        for ghost, hunter in world.query(Hunter):
            world.add(ghost, replace(hunter, **changes))
        ghost_targeting(world)

    monkeypatch.setattr(test_ghosts, "ghost_targeting", wrong_targeting)
    try:
        your_test(world)
    except AssertionError:
        return
    pytest.fail(f"{your_test.__name__} still passes when {mistake}")
