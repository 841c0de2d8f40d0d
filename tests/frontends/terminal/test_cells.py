import pytest

from ecs_games import Game, Playthrough
from ecs_games.frontends.shared.theme import THEMES
from ecs_games.frontends.terminal.cells import shortened
from ecs_games.frontends.terminal.layout import lay_out
from ecs_games.shell.screen import Line, Mark, Panel, Screen
from ecs_games.systems import render


def laid_out(world, **dressing):
    return lay_out(Screen(render(world), **dressing), 80, 24, THEMES["dark"])


def text_of(laid):
    return "\n".join("".join(char.text for char in row) for row in laid.grid.rows)


def test_a_small_board_has_room_for_its_numbers_and_clicks_find_its_cells():
    world = Playthrough("2048").world
    world.query(world.component_types["value"])[0][1].n = 131072
    laid = laid_out(world)
    assert "131072" in text_of(laid)
    left, top, _, _ = laid.board
    assert [laid.cell_at(left + x, top + y) for x, y in ((9, 4), (10, 5), (40, 0))] == [(0, 0), (1, 1), None]


def test_the_largest_minefield_fits_even_with_its_result():
    laid = laid_out(Playthrough("mines", first=3).world, panel=Panel("You win!", place="clear"))
    assert (laid.too_small, laid.board[2:]) == (False, (30, 16))
    assert "You win!" in text_of(laid)


def test_a_mark_brackets_a_tile_and_leaves_it_legible():
    world = Playthrough("gems").world
    plain, marked = text_of(laid_out(world)), text_of(laid_out(world, marks=(Mark((3, 3), "white"),)))
    assert [(old, new) for old, new in zip(plain, marked, strict=True) if old != new] == [
        (" ", ">"),
        (" ", "<"),
    ]


def test_gems_differ_without_colour():
    assert set("■▲▼◆●x") <= set(text_of(laid_out(Playthrough("gems").world)))


@pytest.mark.parametrize(
    ("words", "room", "shown"), [("16", 2, "16"), ("2048", 2, "2k"), ("128", 2, "1…"), ("Long", 3, "Lo…")]
)
def test_what_is_too_long_says_so(words, room, shown):
    assert shortened(words, room) == shown


def test_the_two_sides_of_four_differ_without_colour():
    play = Playthrough("four")
    play.step("@0,3"), play.step("@1,3")
    assert ["()", "><", "·"] in [
        row.strip(" │").split()[:3] for row in text_of(laid_out(play.world)).split("\n")
    ]


def test_the_cursor_shows_without_colour_in_the_smallest_cells():
    world = Playthrough("mines", first=3).world
    assert "[]>][]" in text_of(laid_out(world, marks=(Mark((3, 3), "white"),)))


def test_a_piece_that_enters_above_the_well_shows_whole():
    world = Playthrough(Game("t", extends="tetris", dealer={"kinds": ["O"]})).world
    laid = laid_out(world, title="Tetris")
    left, top, _, _ = laid.board
    title, *rows = text_of(laid).split("\n")[top - 2 : top + 1]
    assert (title.strip(), [row[left + 8 : left + 12] for row in rows]) == ("Tetris", ["[][]"] * 2)


def test_a_result_beside_the_board_leaves_the_log_whole():
    rules = [{"event": "start", "do": "log 'Slain by a rat.'"}]
    world = Playthrough(Game("g", extends="sokoban", levels="#@$.#\n", rules=rules)).world
    assert "Slain by a rat." in text_of(laid_out(world, panel=Panel("Over", (Line("x"),) * 9, place="clear")))
