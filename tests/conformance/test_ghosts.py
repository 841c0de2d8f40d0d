import json

import pytest

from ecs_games import AI, Position, Velocity
from ecs_games.components import COMPASS
from ecs_games.systems import ghost_targeting

# The vectors count the three rows of the arcade's screen above the maze.
ABOVE, CLYDES_CORNER = 3, [0, 34]


@pytest.mark.parametrize(("overflow", "answer"), [("true", "expect_target"), ("false", "expect_target_plain")])
def test_every_case(vectors, world_from, overflow, answer):
    world = world_from(f"+++\nwaves = []\nsize = [28, 31]\ntuning.overflow = {overflow}\n+++\n1234P", "pacman")
    cases = [json.loads(line) for line in vectors("ghost_cases.jsonl").splitlines()]
    assert cases
    for case in cases:
        for name, tile in (("blinky", "blinky_tile"), (case["ghost"], "ghost_tile"), ("pacman", "pacman_tile")):
            world.get(world.every(name)[0], Position).cell = (case[tile][0], case[tile][1] - ABOVE)
        world.get(world.every("pacman")[0], Velocity).heading = COMPASS[case["pacman_facing"]]
        world.run(ghost_targeting)
        x, y = world.get(world.every(case["ghost"])[0], AI).target
        assert [x, y + ABOVE] == (CLYDES_CORNER if case[answer] == "corner" else case[answer]), case
