from ecs_games import Game, Gauge, Playthrough, gauge
from ecs_games.systems import render


@gauge
def crates_left(world):
    return world.count("crate")


@gauge
def time(world):
    return Gauge("TURN", f"#{world.tick}")


def test_a_games_own_gauges_are_read_each_frame_and_win_over_built_in_ones():
    hud, parts = ["crates_left", "time"], [crates_left, time]
    play = Playthrough(Game("g", extends="sokoban", levels="#@ $$..#\n", hud=hud, parts=parts))
    assert render(play.world).gauges == (Gauge("CRATES LEFT", "2"), Gauge("TURN", "#0"))
    play.step("right")
    assert render(play.world).gauges[1].text == "#1"


def test_lives_are_as_long_and_low_as_the_player():
    icons = render(Playthrough("breakout").world).gauges[-1].icons
    assert [(icon.shape, icon.height < icon.size / 2) for icon in icons] == [("pill", True)] * 3
