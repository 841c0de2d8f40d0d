import pytest
from PIL import Image, ImageChops, ImageStat

from ecs_games.frontends.shared.art.raster import picture_of
from ecs_games.frontends.shared.art.sources import Thumbnail
from ecs_games.frontends.shared.theme import THEMES
from ecs_games.frontends.web.export.covers import cover_of, shelf_cover
from ecs_games.frontends.web.export.loading_screen import loading_screen
from ecs_games.scene.camera.view import View
from ecs_games.shell.screen import Cover
from ecs_games.shell.watched_game import WatchedGame


@pytest.mark.parametrize("game", ["2048", "crossing"])
def test_a_printed_cover_looks_like_the_one_that_the_window_draws(game):
    live = cover_of(WatchedGame(game, checks=False))
    told, files = shelf_cover(live, "/covers")
    copy = Cover(
        (), (), View(*told["bounds"]), View(*told["focus"]), (files[told["dark"]], files[told["light"]])
    )
    for theme in THEMES.values():
        for size in ((120, 52), (100, 130)):
            board = Image.new("RGBA", size, theme.board)
            seen = [
                Image.alpha_composite(board, picture_of(Thumbnail(each, *size, theme))) for each in (live, copy)
            ]
            assert max(ImageStat.Stat(ImageChops.difference(*seen)).mean) < 12
            assert max(ImageStat.Stat(ImageChops.difference(seen[1], board)).mean) > 12


@pytest.mark.parametrize("title", ["<b>Tom & Co", "迷路 <b>"])
def test_the_loading_screen_keeps_an_authors_words_as_words(title):
    written = loading_screen(title, "<i>Win", [])
    assert ("<b>" in written, "<i>" in written, "&lt;b&gt;" in written) == (False, False, True)
    assert ("<svg" in written) == title.isascii()
