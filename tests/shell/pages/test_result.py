import pytest

from ecs_games import effects
from ecs_games.frontends.shared import layout as in_pixels
from ecs_games.frontends.shared.theme import THEMES
from ecs_games.frontends.terminal import layout as in_characters
from ecs_games.shell.saves.scores import table_key

DARK = THEMES["dark"]


@pytest.fixture
def large_mines(console, start):
    page = start("mines", first=3)
    console.click(15, 8)
    console.wait(0.2)
    console.click(*page.play.world.cell_of(page.play.world.every("mine")[0]))
    console.wait(4)
    assert type(console.pages[-1]).__name__ == "ResultPage"


def test_the_board_stays_in_view(console, large_mines):
    for size, finger in ((1000, 720), 0), ((390, 790), 44), ((764, 390), 44):
        frame = in_pixels.lay_out(console.screen(), *size, DARK, finger)
        assert frame.items, size
        assert not any(quad.rect.within(frame.board.rect) for quad in frame.layers[-1]), size


def test_it_does_in_a_terminal_too_where_the_choices_take_one_row(console, large_mines):
    console.in_terminal = True
    laid = in_characters.lay_out(console.screen(), 80, 24, DARK)
    _, top, width, height = laid.board
    assert (width, height, {row for _, row in laid.targets.items}, top + height <= 22) == (30, 16, {23}, True)
    assert "Play again" in "".join(char.text for char in laid.grid.rows[23])


def test_it_shows_the_best_three_and_the_players_own_place(console, start):
    page = start("snake", "########\n#o>*   #\n########")
    for value in range(900, 905):
        console.scores.enter(table_key(page.play), value, "ACE")
    console.type("right")
    console.wait(3)
    texts = [line.text for line in console.screen().panel.lines]
    assert texts == ["Number 6 of all time", " 1 ACE", " 2 ACE", " 3 ACE", " 6 PLAYER"]
    console.choose("High scores")
    assert len(console.screen().panel.lines) == 6


def test_a_won_level_waits_for_next(console, start):
    page = start("sokoban")
    console.type("right right")
    console.wait(8)
    panel = console.screen().panel
    assert (panel.title, panel.headline, page.play.number) == ("Solved!", "Moves 2", 1)
    console.choose("Try again")
    assert (page.play.number, page.play.world.variables["moves"]) == (1, 0)
    console.type("right right")
    console.wait(2.5)
    console.type("enter")
    assert (console.pages, page.play.number) == ([page], 2)


def test_only_a_record_is_celebrated(console, start):
    celebrated = []
    for keys in ("up down right right", "right right", "up down up down right right"):
        start("sokoban", saved=False)
        console.cues.clear()
        console.type(keys)
        console.wait(2.5)
        celebrated.append((bool(console.screen().confetti), any(cue.name == "record" for cue in console.cues)))
        console.quit()
    assert celebrated == [(True, True), (True, True), (False, False)]


@pytest.mark.parametrize(("keys", "number"), [("", 2), ("down up", 1)])
def test_an_arcade_game_goes_on_by_itself_unless_it_is_stopped(console, start, keys, number):
    page = start("crossing")
    console.type("enter")
    effects.win(page.play.world)
    console.wait(2)
    assert console.screen().panel.title == "Level clear!"
    console.type(keys)
    console.wait(3)
    assert page.play.number == number
