import pytest

from ecs_games.frontends.shared.art.raster import raster
from ecs_games.frontends.shared.theme import THEMES
from ecs_games.scene.colors import rgb
from ecs_games.scene.scene import Pose
from ecs_games.scene.shapes.tabletop import blank, plate


def picture(shape, color, words, ink=None, cell=100):
    return raster(Pose.of(shape, color)._replace(text=words, ink=ink), cell, THEMES["dark"])


@pytest.mark.parametrize("words", ["8", "2048", "2048576", "GAME OVER", "TWO\nROWS"])
def test_words_are_centred_and_keep_inside(words):
    left, top, right, bottom = picture(blank, "white", words).getbbox()
    assert min(left, top) >= 10
    assert abs(left + right - 100) <= 3 and abs(top + bottom - 100) <= 3


def test_a_pale_tile_stays_pale_in_the_light_theme_so_that_its_ink_still_shows():
    assert raster(Pose.of(plate, "white"), 20, THEMES["light"]).getpixel((10, 10))[:3] == rgb("white")


def test_the_ink_stands_out_unless_it_is_given():
    def middle(color, ink=None):
        return picture(plate, color, "I", ink).getpixel((50, 50))[:3]

    assert max(middle("white")) < 60 and min(middle("navy")) > 240
    assert middle("white", "red") == rgb("red")


@pytest.mark.parametrize("words", [" ", "\n", "é漢", "x" * 200])
@pytest.mark.parametrize("cell", [1, 3, 40])
def test_any_words_can_be_drawn_at_any_size(words, cell):
    assert picture(plate, "white", words, cell=cell).size == (cell, cell)
