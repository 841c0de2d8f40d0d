"""Every menu, on every kind of screen."""

from itertools import combinations

import pytest

from ecs_games.frontends.shared import layout as in_pixels
from ecs_games.frontends.shared.frame import Rect
from ecs_games.frontends.shared.theme import THEMES
from ecs_games.frontends.terminal import layout as in_characters
from ecs_games.shell.pages.main_menu import MainMenu
from ecs_games.shell.pages.name_entry import NamePage
from ecs_games.shell.pages.opening import game_page
from ecs_games.shell.pages.result import ResultPage
from ecs_games.shell.pages.settings import SettingsPage
from ecs_games.shell.watched_game import WatchedGame

DARK = THEMES["dark"]


def menus(console):
    console.open(MainMenu(console))
    console.advance(0)
    yield "shelf"
    for menu in (SettingsPage, NamePage):
        console.open(menu(console))
        yield menu.title
    console.quit()
    console.open(page := game_page(console, WatchedGame("tetris"), seed=0))
    console.type("escape")
    yield "pause"
    console.type("escape")
    while page.play.status == "playing":
        page.play.step("drop")
    page.loop.after_tick()
    console.open(ResultPage(page))
    yield "result"
    console.choose("High scores")
    yield "scores"


@pytest.mark.parametrize(
    ("size", "finger"), [((1000, 720), 0), ((640, 480), 0), ((390, 790), 44), ((764, 390), 44)], ids=str
)
@pytest.mark.parametrize("ratio", [1, 2])
@pytest.mark.slow_except("1-(1000, 720)-0", "2-(390, 790)-44")
def test_every_item_shows_whole_and_large_enough_to_touch(console, size, finger, ratio):
    console.by_touch = bool(finger)
    console.fit_to(*size)
    whole = Rect(0, 0, size[0] * ratio, size[1] * ratio)
    for name in menus(console):
        screen = console.screen()
        frame = in_pixels.lay_out(screen, *whole[2:], DARK, finger * ratio)
        rects = [rect for rect, _ in frame.items]
        assert len(rects) == len(screen.panel.items), name
        assert all(rect.within(whole) == rect and min(rect[2:]) >= finger * ratio for rect in rects), name
        assert not any(one.within(other) for one, other in combinations(rects, 2)), name
        letters = (each.source for layer in frame.layers if isinstance(layer, list) for each in layer)
        written = "".join(each for each in letters if isinstance(each, str))
        assert all(item.label.replace(" ", "") in written for item in screen.panel.items), name
        assert not finger or ("Tap" in screen.hint and "Enter" not in screen.hint), name


def test_every_item_shows_whole_in_a_small_terminal(console):
    console.in_terminal = True
    for name in menus(console):
        screen = console.screen()
        laid = in_characters.lay_out(screen, 80, 24, DARK)
        for index, item in enumerate(screen.panel.items):
            places = [place for place, at in laid.targets.items.items() if at == index]
            assert item.label in "".join(laid.grid.rows[y][x].text for x, y in places), name


def test_no_screen_is_too_small_to_lay_out(console):
    for _ in menus(console):
        for width, height in ((1, 1), (30, 3), (12, 40), (200, 60), (60, 900)):
            in_pixels.lay_out(console.screen(), width, height, DARK, 44 * (width % 20 == 0))
            in_characters.lay_out(console.screen(), width, min(height, 60), DARK)
