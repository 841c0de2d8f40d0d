from dataclasses import replace

import pytest

from ecs_games import Game, Playthrough, load_game
from ecs_games.components import Gallery
from ecs_games.frontends.image.still import paint
from ecs_games.frontends.shared.layout import lay_out
from ecs_games.frontends.shared.theme import THEMES
from ecs_games.loading.finding import shipped_games
from ecs_games.shell.screen import Screen
from ecs_games.systems import render

SIZES = [(1280, 720), (400, 900), (2560, 1080), (240, 240), (2200, 1520), (240, 1400)]


def scene_of(name):
    if name != "100x100":
        return replace(render(Playthrough(name).world), view=None)
    game = load_game("snake")
    return render(game.world(game.parse_levels("+++\nsize = [100, 100]\n+++\no>", "big")[0][0]))


@pytest.mark.parametrize("name", [*shipped_games(), "100x100"])
@pytest.mark.slow_except("pacman", "tetris")
def test_the_whole_board_and_hud_show_in_square_cells(name):
    scene = scene_of(name)
    for width, height in SIZES:
        frame = lay_out(Screen(scene, "Title", "Arrows move  Esc menu"), width, height, THEMES["dark"])
        board = frame.board.rect
        assert board.width / scene.width == board.height / scene.height >= 1
        assert max(board.width / width, board.height / height) > 0.4
        rects = [board, *(quad.rect for layer in frame.layers if isinstance(layer, list) for quad in layer)]
        assert all(r.x >= 0 and r.y >= 0 and r.right <= width and r.bottom <= height for r in rects), (
            width,
            height,
        )
        assert frame.cell_at(board.right - 1, board.bottom - 1) == (scene.width - 1, scene.height - 1)


def test_a_picture_shows_each_thing_in_its_cell(world_from):
    screen = Screen(replace(render(world_from("#$ @", "sokoban")), chequered=False))
    image, board = paint(screen, (400, 300)), lay_out(screen, 400, 300, THEMES["dark"]).board
    _, crate, floor, keeper = (image.getpixel(board.point(x, 0.15)) for x in range(4))
    assert (crate[0] > crate[2], floor, keeper[2] > keeper[0]) == (True, THEMES["dark"].board, True)


def test_a_piece_that_enters_above_the_well_shows_whole():
    play = Playthrough(Game("t", extends="tetris", dealer={"kinds": ["O"]}))
    screen = Screen(render(play.world))
    image, board = paint(screen, (600, 500)), lay_out(screen, 600, 500, THEMES["dark"]).board
    piece = [sprite for sprite in screen.scene.moving if sprite.art.shape == "block"]
    assert min(sprite.y for sprite in piece) < 0
    assert len({image.getpixel(board.point(sprite.x, sprite.y)) for sprite in piece}) == 1


@pytest.mark.parametrize("height", [270, 276])
def test_a_clear_backdrop_has_no_seams_in_odd_cells_or_even(height):
    art, backdrop = {"mist": {"paint": "box red/50 -10,-10 10,10"}}, {"look": "mist 2"}
    game = Game("g", levels="......\n" * 6, legend={".": []}, art=art, backdrop=backdrop, hud=[])
    screen = Screen(render(Playthrough(game).world))
    x, y, across, down = lay_out(screen, 400, height, THEMES["dark"]).board.rect
    assert len(paint(screen, (400, height)).crop((x, y, x + across, y + down)).getcolors()) == 1


@pytest.mark.parametrize("name", shipped_games())
@pytest.mark.slow_except("snake", "sokoban")
def test_every_shipped_game_is_drawn_in_the_one_smooth_style(name):
    gallery = Playthrough(name).world.resources.find(Gallery) or Gallery()
    assert [name for name, drawing in gallery.drawings.items() if not drawing.strokes] == []
