import pytest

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
    assert type(console.pages[-1]).__name__ == "OverPage"


@pytest.mark.parametrize(("size", "finger"), [((1000, 720), 0), ((390, 790), 44), ((764, 390), 44)])
def test_the_board_stays_in_view(console, large_mines, size, finger):
    frame = in_pixels.lay_out(console.screen(), *size, DARK, finger)
    assert frame.items
    assert not any(quad.rect.within(frame.board.rect) for quad in frame.layers[-1])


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
