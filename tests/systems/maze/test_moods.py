import itertools

from ecs_games import AI, UP, Position, Respawned, Velocity
from ecs_games.components import Waves
from ecs_games.systems import (
    calm_down,
    cruise_elroy,
    ghost_targeting,
    restart_moods,
    scatter_and_chase,
    steering,
)
from ecs_games.systems.maze.moods import frighten

ROW = "1 P" + "." * 25


def test_a_change_of_wave_forces_a_reversal(world_from):
    world = world_from(ROW, "pacman")
    world.run(scatter_and_chase, ticks=420)
    assert not world.get(1, AI).reversing
    world.run(scatter_and_chase)
    assert world.get(1, AI).reversing


def test_fright_halts_the_waves_and_a_death_restarts_them(world_from):
    world = world_from(ROW, "pacman")
    frighten(world, [1], 100 / 60)
    world.run(scatter_and_chase, calm_down, ticks=130)
    assert world.resource(Waves).elapsed == 30
    world.run(restart_moods, events=[Respawned(2)])
    assert world.resource(Waves).elapsed == 0


def test_fright_ends_with_five_flashes_of_fourteen_ticks(world_from):
    world = world_from(ROW, "pacman")
    frighten(world, [1], 6)
    white = [world.run(calm_down) or world.matches(1, "flashing") for _ in range(360)]
    assert [len(list(run)) for on, run in itertools.groupby(white) if on] == [14] * 5
    assert not world.matches(1, "frightened")


def test_a_fright_of_no_time_still_reverses(world_from):
    world = world_from(ROW, "pacman")
    frighten(world, [1], 0)
    assert (world.get(1, AI).reversing, world.matches(1, "frightened")) == (True, False)


def test_elroy_has_two_stages(world_from):
    world = world_from(ROW, "pacman")
    stages = {}
    while (left := world.count("pellet")) > 1:
        world.run(cruise_elroy)
        stages.setdefault((world.matches(1, "angry"), world.matches(1, "furious")), left)
        world.despawn(world.every("pellet")[0])
    assert list(stages.values()) == [25, 20, 10]


def test_a_hunter_may_not_turn_up_at_a_no_up_cell(world_from):
    for no_up, goes_up in (("[]", True), ("[[2, 2]]", False)):
        world = world_from(f"+++\nwaves = []\nmaze.no_up = {no_up}\n+++\n##P##\n## ##\n# 1 #\n#####", "pacman")
        world.run(ghost_targeting, steering)
        [(_, _, velocity, _)] = world.query(Position, Velocity, AI)
        assert (velocity.heading == UP) == goes_up
