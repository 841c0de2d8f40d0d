"""The `time` gauge and tables of best times, under each sort of clock."""

import pytest

from ecs_games import Position
from ecs_games.shell.pages.main_menu import MainMenu

TIMED = """
levels = "o\\n"
legend = { o = "button" }
kinds.button.look = "box red"
hud = ["time"]
rank = "fewest time"
win = "score == 3"
rules = [{ click = "button", do = "score +1" }]
"""


def shown(console):
    return console.screen().scene.gauges[-1].text


def best(console):
    return [line.value for line in console.screen().panel.lines if line.value]


def sweep(console):
    world = console.pages[-1].play.world
    while safe := [each for each in world.every("cover") if not world.matches(each, "mine")]:
        console.click(*world.get(safe[0], Position).cell)
        console.wait(1 / 60)
    console.wait(2)


def test_a_game_of_clicks_has_no_countdown_and_waits_for_the_first(console, start):
    start("mines")
    console.type("left up")
    console.wait(5)
    assert (console.screen().scene.banner, shown(console)) == ("", "0:00")
    console.type("space")
    console.wait(2.5)
    assert shown(console) == "0:02"


@pytest.mark.parametrize("sizes", ["Small", "Small Medium Large"])
@pytest.mark.slow_except("Small")
def test_mines_keeps_a_table_for_each_size(console, sizes):
    console.open(MainMenu(console, ["mines"]))
    console.wait(0.3)
    console.choose("Mines")
    for size in sizes.split():
        console.choose(size)
        page = console.pages[-1]
        sweep(console)
        assert (console.screen().panel.title, len(best(console))) == ("You win!", 1)
        assert [entry.value for entry in console.scores.table(f"mines/{size}")] == [page.play.world.tick]
        console.choose("Leave game")


@pytest.mark.parametrize("keys", ["backspace", "i i"])
def test_neither_rewinding_nor_inspecting_earns_a_time(console, start, keys):
    start("mines")
    console.click(4, 4), console.wait(1)
    console.type(keys)
    sweep(console)
    assert (console.screen().panel.lines[0].text == "Not ranked", best(console)) == (True, [])


def test_turns_are_timed_in_real_seconds_that_the_game_knows_nothing_of(console, start, write):
    page = start(write("timed/game.toml", f'clock = "turn"\n{TIMED}'))
    console.wait(9), console.click(0, 0)
    digest = page.play.world.digest()
    console.wait(4.5), console.type("escape"), console.wait(30), console.tap("escape")
    assert (shown(console), page.play.world.digest()) == ("0:04", digest)
    console.click(0, 0), console.click(0, 0), console.wait(3)
    assert (shown(console), best(console)) == ("0:04", ["0:04.50"])


def test_undo_gives_no_time_back(console, start, write):
    start(write("timed/game.toml", f'clock = "turn"\n{TIMED}'))
    console.click(0, 0), console.wait(3.5), console.type("z")
    assert shown(console) == "0:03"


def test_turns_at_a_set_pace_are_timed_by_it(console, start, write):
    start(write("timed/game.toml", f"clock = 4\n{TIMED}"))
    console.click(0, 0), console.wait(2.1)
    assert shown(console) == "0:02"
    console.click(0, 0), console.click(0, 0), console.wait(3)
    assert best(console) == ["0:02.50"]
