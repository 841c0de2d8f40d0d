import pytest

from ecs_games import load_game
from ecs_games.frontends.shared.theme import THEMES
from ecs_games.frontends.terminal.layout import display_for, lay_out
from ecs_games.scene.camera.view import Display
from ecs_games.shell.editing.editor import EditorPage
from ecs_games.shell.editing.files.document import Document
from ecs_games.shell.screen import Pointer

FIELD = "\n".join(["t" * 60] * 50)
CLICKS = f'''clock = "turn"
levels = """
{FIELD}
"""
legend.t = "tile"
kinds.tile.look = "star"
rules = [{{ click = "tile", do = "remove" }}]
'''


@pytest.fixture(autouse=True)
def small_window(console):
    console.display = Display((40, 32), (20, 12))


def view_after(console, frames=1):
    for _ in range(frames):
        console.screen()
        console.advance(1 / 60)
    return console.screen().scene.view


def mouse(console, kind, *spot, **buttons):
    console.pointer(Pointer(kind, cell=console.screen().scene.view.cell_at(spot), spot=spot, **buttons))


def in_terminal(console, *size):
    screen = console.screen()
    return lay_out(console.refit(screen, display_for(screen, *size)), *size, THEMES["dark"])


@pytest.fixture
def clicks(start, write):
    return start(write("clicks/game.toml", CLICKS).parent)


def test_the_keys_cursor_takes_the_view_along(console, clicks):
    view_after(console)
    console.type("right " * 40)
    assert view_after(console, 60).left == 40
    console.type("space")
    assert clicks.play.world.at(59, 25) == ()


def test_a_mouse_scrolls_only_from_the_edge_and_hovers_what_comes_under_it(console, clicks):
    first = view_after(console)
    mouse(console, "move", 17.5, 3.5)
    assert view_after(console, 30) == first
    mouse(console, "move", 19.5, 3.5)
    assert view_after(console, 300).left == 40
    assert clicks.play.world.controls.pointer == (59, first.top + 3)


def test_a_maze_too_tall_for_the_terminal_scrolls_and_one_that_fits_does_not(console, start):
    world = start("pacman").play.world
    laid = in_terminal(console, 80, 24)
    assert (laid.too_small, laid.board[2:]) == (False, (28, 20))
    assert laid.cell_at(*laid.board[:2]) == (0, world.board.height - 20)
    assert laid.grid.rows[laid.board[1] - 1][laid.board[0]].text == "^"
    assert in_terminal(console, 80, 40).board[2:] == (28, world.board.height)
    assert in_terminal(console, 15, 6).too_small


def test_life_keeps_its_own_view(console, start):
    start("life")
    assert view_after(console) is None


@pytest.fixture
def editor(console, write):
    rows = ["#" * 80, "#@$." + " " * 75 + "#", *["#" + " " * 78 + "#"] * 40, "#" * 80]
    console.open(EditorPage(console, Document(load_game("sokoban"), write("big.xsb", "\n".join(rows)))))
    view_after(console)
    return console.pages[0]


def test_the_editor_scrolls_with_its_cursor_and_by_the_wheel(console, editor):
    console.type("right " * 30)
    assert view_after(console)[:2] == (13, 0)
    brush = editor.tools.brush
    mouse(console, "scroll", 5, 5, secondary=True)
    mouse(console, "scroll", 5, 5, ctrl=True)
    assert (view_after(console)[:2], editor.tools.brush, editor.cursor) == ((10, 3), brush, (15, 8))


def test_the_editor_scrolls_at_an_edge_but_never_under_a_stroke(console, editor):
    mouse(console, "press", 15, 5)
    mouse(console, "drag", 19.5, 5)
    mouse(console, "scroll", 19.5, 5, secondary=True)
    assert view_after(console, 60)[:2] == (0, 0)
    mouse(console, "release", 19.5, 5)
    assert view_after(console, 60).left == 0
    mouse(console, "move", 19.6, 5)
    assert view_after(console, 10).left == 0
    assert view_after(console, 50).left > 10
