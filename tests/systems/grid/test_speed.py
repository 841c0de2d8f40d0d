import pytest

from ecs_games import Velocity

MUDDY = {"speeds": {"full": 8, "when": {"muddy": 50}}}


@pytest.mark.parametrize(
    ("ant", "speeds"), [(MUDDY, [8, 4]), (MUDDY | {"pace": 0.05}, [20, 10]), ({"pace": 0.05}, [20, 20])]
)
def test_pace_and_speeds_multiply(sketch, ant, speeds):
    rule = {"action": "up", "do": "give muddy to ant"}
    game = sketch("a@", rule, ant=ant, clock="real", settings={"tags": ["muddy"]})
    assert [game.run(2, press) and game.one("ant", Velocity).speed for press in ("", "up")] == speeds


@pytest.mark.parametrize("ant", [{"pace": 0.125}, MUDDY, {"velocity": 8}])
def test_a_gift_of_speed_comes_first_while_it_lasts(sketch, ant):
    rule = {"event": "start", "do": "give bee to ant for 0.1"}
    game = sketch("a@", rule, ant=ant, bee={"velocity": 30}, clock="real", settings={"tags": ["muddy"]})
    assert [game.run(4) and game.one("ant", Velocity).speed for _ in range(2)] == [30, 8]
