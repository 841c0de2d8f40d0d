import pytest

from ecs_games import Touched

FIRE = {"who": "hero", "action": "up", "do": "spawn ant at right heading away"}
HIT = {"who": "ant", "touches": "coin", "do": ["remove other", "remove"]}


@pytest.mark.parametrize("speed", [0.1, 1, 3])
def test_a_shot_hits_what_it_is_made_on(hurried, speed):
    assert hurried("@ccc", FIRE, HIT, ant={"velocity": str(speed)}).run(2, "up") == "@.cc"


@pytest.mark.parametrize("speed", [0.1, 1])
def test_it_is_one_touch(hurried, speed):
    game = hurried("@c..", FIRE, ant={"velocity": str(speed)})
    game.run(3, "up")
    assert game.count(Touched) == 1


def test_a_quick_shot_does_not_hit_its_maker(any_way):
    game = any_way("@..", FIRE | {"do": "spawn ant heading right"}, ant={"velocity": "1"})
    assert (game.run(2, "up"), game.count(Touched)) == ("@a.", 0)
