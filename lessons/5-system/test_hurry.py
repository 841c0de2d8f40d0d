"""These tests mark the lesson. Leave them as they are. There are 60 ticks in a second."""

from hurry import Impatient, hurry
from pytest import approx

from ecs_games import Velocity


def test_only_the_impatient_speed_up(world):
    keen = world.spawn(Velocity(speed=5), Impatient(gain=2))
    calm = world.spawn(Velocity(speed=5))
    world.run(hurry, ticks=60)
    keen_speed, calm_speed = world.get(keen, Velocity).speed, world.get(calm, Velocity).speed
    assert keen_speed == approx(7), "after one second, the speed should have risen by the gain"
    assert calm_speed == 5, "an entity that is not impatient should keep its speed"


def test_the_speed_stops_at_the_top(world):
    keen = world.spawn(Velocity(speed=5), Impatient(gain=4, top_speed=6))
    world.run(hurry, ticks=60)
    speed = world.get(keen, Velocity).speed
    assert speed == approx(6), "the speed should rise to the top speed, and stay there"


def test_the_red_bat_gets_ahead_in_the_game(play):
    game = play(".", "#R          #\n#B          #\n#@         *#")
    game.tick(120)
    red, purple = (row.find(bat) for row, bat in zip(game.picture.splitlines(), "RB", strict=False))
    assert red > purple, "after two seconds the red bat should be ahead of the purple one"
