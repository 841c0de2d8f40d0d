import pytest

from ecs_games import RIGHT, GameError, Signal, Velocity
from ecs_games.components import Pace, Speeds
from ecs_games.core import limits
from ecs_games.rules.effects.gifts import give_component
from ecs_games.systems import expire, expire_given, grow_old, keep_pace, shooting, spawning, speed_by_state


def test_a_spawner_keeps_to_its_time_and_its_most(ruled):
    world = ruled("b", kinds={"bat": {"spawner": {"kind": "coin", "every": 3, "most": 2}}}).world
    assert [world.run(spawning) or world.count("coin") for _ in range(10)] == [0, 0, 1, 1, 1, 2, 2, 2, 2, 2]
    world.despawn(world.every("coin")[0])
    world.run(spawning, ticks=3)
    assert world.count("coin") == 2


def test_a_runaway_spawner_is_named(ruled, monkeypatch):
    monkeypatch.setattr(limits, "SPAWNED", 50)
    with pytest.raises(GameError, match="the spawner of bat runs away"):
        ruled("b", kinds={"bat": {"spawner": "bat"}}).world.run(spawning, ticks=10)


def test_a_shooter_aims_and_must_reload(ruled):
    hero = {"player": True, "shooter": {"kind": "bat", "every": 3, "aims": True}}
    game = ruled("@....", kinds={"hero": hero}, keys={"fire": "space"})
    game.moves("r")
    game.world.run(shooting, press="+fire", ticks=4)
    assert [game.world.get(shot, Velocity).heading for shot in game.world.every("bat")] == [RIGHT, RIGHT]


def test_a_lifetime_ends_with_a_signal(ruled):
    world = ruled("b", kinds={"bat": {"lifetime": 3}}).world
    world.run(grow_old, expire, ticks=2)
    assert world.count("bat") == 1
    world.run(grow_old, expire)
    assert (world.count("bat"), world.events(Signal)) == (0, [Signal("expired", 1)])


def test_a_timed_component_is_taken_back(world):
    entity = world.spawn()
    give_component(world, entity, "hidden", 2)
    assert [world.run(expire_given) or world.count("hidden") for _ in range(3)] == [1, 0, 0]


@pytest.mark.parametrize(("score", "seconds"), [(0, 0.5), (2, 0.3), (99, 0.25)])
def test_pace_follows_a_variable(world, score, seconds):
    entity = world.spawn(Velocity(), Pace(0.5, -0.1, "score", 0.25))
    world.variables["score"] = score
    world.run(keep_pace)
    assert world.get(entity, Velocity).speed == pytest.approx(1 / seconds)


def test_the_first_state_that_applies_sets_the_speed(world):
    entity = world.spawn(Velocity(), Speeds(10, 80, {"eaten": 150, "frightened": 50}))
    speeds = []
    for name in ("hidden", "frightened", "eaten"):
        give_component(world, entity, name)
        world.run(speed_by_state)
        speeds.append(world.get(entity, Velocity).speed)
    assert speeds == [8, 5, 15]
