import pytest

from ecs_games.frontends.shared.art.raster import picture_of
from ecs_games.frontends.shared.art.sources import Thumbnail
from ecs_games.frontends.shared.theme import THEMES
from ecs_games.loading.finding import shipped_games
from ecs_games.scene.colors import rgb
from ecs_games.shell.shelf.covers import take_cover
from ecs_games.shell.watched_game import WatchedGame

EMPTY = 'clock = "turn"\nsize = [60, 40]\nkinds.gem.look = "box red"\n'


def cover_of(game):
    return list(take_cover(WatchedGame(game)))[-1]


def picture(cover):
    return picture_of(Thumbnail(cover, 120, 90, THEMES["dark"]))


@pytest.mark.parametrize("game", shipped_games())
@pytest.mark.slow_except("snake", "life")
def test_every_game_has_something_to_show(game):
    assert len(picture(cover_of(game)).getcolors(120 * 90)) > 20


def test_it_is_the_same_each_time():
    assert picture(cover_of("2048")) == picture(cover_of("2048"))


def test_a_large_board_is_framed_where_something_is(write):
    level = "\\n".join(["." * 60] * 30 + ["." * 50 + "g" + "." * 9] + ["." * 60] * 9)
    game = write("far/game.toml", EMPTY + f'legend = {{ g = "gem", "." = [] }}\nlevels = "{level}\\n"')
    assert picture(cover_of(game)).getpixel((60, 45))[3] == 255


def test_what_a_game_draws_for_itself_is_in_it(write):
    drawing = "from ecs_games import *\n@system(Phase.RENDER)\ndef sky(world, canvas):\n"
    drawing += "    canvas.rect(0, 0, 30, 40, 'sky')"
    write("own/art.py", drawing)
    image = picture(cover_of(write("own/game.toml", EMPTY)))
    assert (image.getpixel((30, 45)), image.getpixel((90, 45))[3]) == ((*rgb("sky"), 255), 0)
