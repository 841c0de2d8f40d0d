"""How a dark board is shown. What can be seen from where is tested with sight."""

from dataclasses import replace

import pytest

from ecs_games import Playthrough, load_game
from ecs_games.frontends.image.still import paint
from ecs_games.frontends.shared.layout import lay_out
from ecs_games.frontends.shared.theme import THEMES
from ecs_games.frontends.terminal import layout as terminal
from ecs_games.scene.colors import rgb
from ecs_games.scene.scene import Patch
from ecs_games.shell.screen import Screen
from ecs_games.systems import render

SIZE = (600, 450)
GAME = """
levels = '''
@..
...
'''
size = [30, 20]
camera.size = [11, 9]
legend = { "@" = "hero", "." = "floor" }
kinds.floor.look = "tile white"
kinds.hero = { look = "face yellow", player = true }
"""


@pytest.fixture
def screen_of(write):
    def screen_of(dark):
        text = GAME.replace("player = true", "player = true, sight = 2") if dark else GAME
        play = Playthrough(load_game(write("game.toml", text)))
        play.step("right")
        return Screen(render(play.world))

    return screen_of


@pytest.mark.parametrize("dark", [True, False])
def test_only_a_dark_board_looks_the_same_in_both_themes(screen_of, dark):
    screen = screen_of(dark)
    area = lay_out(screen, *SIZE, THEMES["light"]).board.rect
    pictures = [paint(screen, SIZE, theme) for theme in THEMES.values()]
    boards = [each.crop((area.x, area.y, area.right, area.bottom)).tobytes() for each in pictures]
    assert (boards[0] == boards[1]) == dark
    assert pictures[1].getpixel((0, 0)) == THEMES["light"].page


@pytest.mark.parametrize("dark", [True, False])
def test_so_does_it_in_a_terminal(screen_of, dark):
    screen, boards = screen_of(dark), []
    for theme in THEMES.values():
        laid = terminal.lay_out(screen, 80, 24, theme)
        left, top, width, height = laid.board
        boards.append([row[left : left + 2 * width] for row in laid.grid.rows[top : top + height]])
        assert laid.grid.rows[0][0].paper == theme.page
    assert (boards[0] == boards[1]) == dark


def test_the_view_goes_past_the_edge_only_in_the_dark(screen_of):
    assert screen_of(dark=False).scene.view[:2] == (0, 0)
    assert max(screen_of(dark=True).scene.view[:2]) < 0


def test_the_darkness_past_the_edge_cannot_be_clicked(screen_of):
    frame = lay_out(screen_of(dark=True), *SIZE, THEMES["dark"])
    cells = [frame.cell_at(*frame.board.point(*cell)) for cell in ((0, 0), (-1, 0), (0, -1))]
    assert cells == [(0, 0), None, None]


def test_a_dense_grid_can_be_drawn_in_a_view_that_is_past_the_edge(screen_of):
    screen = screen_of(dark=True)
    dotted = replace(screen.scene, patches=(Patch(-1, -1, 8, 1 << (3 * 8 + 3), "red"),))
    middle = lay_out(screen, *SIZE, THEMES["dark"]).board.point(2, 2)
    assert paint(Screen(dotted), SIZE).getpixel(middle) == rgb("red")
