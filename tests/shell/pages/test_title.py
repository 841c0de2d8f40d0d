from itertools import combinations

import pytest

from ecs_games import load_game
from ecs_games.frontends.shared.frame import Rect
from ecs_games.frontends.shared.layout import lay_out
from ecs_games.frontends.shared.theme import THEMES
from ecs_games.shell.pages.title import TitlePage
from ecs_games.shell.saves.scores import formatted_table, level_table_key
from ecs_games.shell.screen import Tile
from ecs_games.shell.watched_game import WatchedGame

GAME = """
title = "Stars"
about = "Take the star. Press Right."
reword.touch = { "Press Right" = "Swipe" }
clock = "turn"
win = "no star"
legend = { "@" = "hero", "*" = "star" }
kinds = { hero = { look = "face", player = true }, star.look = "star" }
rules = [{ who = "hero", touches = "star", do = ["remove other", "score +5"] }]
"""


@pytest.fixture
def title(console, write):
    def title(game):
        if "\n" in game:
            game = write("stars/game.toml", game).parent
        console.open(TitlePage(console, WatchedGame(game, checks=False)))

    return title


def stars(levels):
    return "levels = [" + '"@*  \\n", ' * levels + "]" + GAME


def labels(console):
    return [item.label for item in console.screen().panel.items]


def test_it_has_the_goal_and_plays_nothing_that_counts(console, title):
    title(stars(1))
    console.wait(3)
    panel = console.screen().panel
    assert (panel.title, panel.lines[0].text) == ("Stars", "Take the star. Press Right.")
    assert labels(console) == ["Play", "Settings", "Quit"]
    console.by_touch = True
    assert console.screen().panel.lines[0].text == "Take the star. Swipe."


def test_a_solved_level_is_marked_with_its_best_and_the_game_can_be_continued(console, title):
    title("sokoban")
    console.type("enter right right")
    console.wait(2.5)
    console.choose("Next")
    console.type("escape q")
    panel = console.screen().panel
    tiles = [(item.label, item.value, item.widget) for item in panel.items[2:4]]
    assert tiles == [("First Push", "2", Tile(True)), ("Loading Bay", "", Tile(False))]
    assert [(line.text, line.value) for line in panel.notes] == [("First Push", ""), (" 1 PLAYER", "2")]
    console.choose("Scores")
    assert console.screen().panel.title == "First Push"
    console.type("escape")
    console.choose("Continue")
    assert console.pages[-1].play.number == 2


def test_a_puzzle_is_played_from_its_first_unsolved_level(console, title):
    game = load_game("sokoban")
    for level in (game.levels[0], game.levels[1], game.levels[3]):
        console.progress(game).solve(level, game.levels)
    title("sokoban")
    console.choose("Play")
    assert console.pages[-1].play.number == 3


def test_a_time_is_spelled_as_in_the_game(console):
    game = load_game("mines")
    console.scores.enter(level_table_key(game, game.levels[1], fewest=True), 3690, "ANN", fewest=True)
    tables = [[value for _, value in formatted_table(console.scores, game, level)] for level in game.levels]
    assert tables == [[], ["1:01.50"], []]


def test_many_levels_go_by_number(console, title):
    title(stars(40))
    console.type("down down right enter")
    assert console.pages[-1].play.number == 8


def test_a_saved_file_shows_at_once_and_so_does_a_mistake(console, title, write):
    title(stars(3))
    console.type("down right right")
    write("stars/game.toml", stars(2).replace("Stars", "Suns"))
    console.wait(0.5)
    assert (console.screen().panel.title, labels(console)[1:4]) == ("Suns", ["Level 1", "Level 2", "Settings"])
    write("stars/game.toml", stars(2) + "lives = 'x'")
    console.wait(0.5)
    assert "game.toml:10" in console.screen().panel.lines[0].text


def test_a_page_has_no_way_out_of_its_only_game(console, title):
    console.can_quit = False
    title(stars(1))
    console.type("escape q")
    assert (labels(console), console.screen().hint) == (["Play", "Settings"], "Enter choose")


@pytest.mark.parametrize("has_tools", [True, False])
def test_only_an_author_has_the_tools(console, title, has_tools):
    console.has_tools = has_tools
    title("sokoban")
    console.type("enter i")
    page = console.pages[-1]
    assert bool(page.presenter.inspector) == has_tools
    console.type("i escape")
    assert ("Inspector" in labels(console), "Edit this level" in labels(console)) == (has_tools, has_tools)
    console.type("escape")
    page.presenter.fail(ValueError("boom"))
    screen = console.screen()
    assert ("Fix it" in screen.hint, "boom" in str(screen.panel.lines)) == (has_tools, True)


@pytest.mark.parametrize("game", ["tetris", stars(40), stars(2).replace("Stars", "A very long name " * 6)])
def test_its_buttons_show_whole_apart_and_large_enough(console, title, game):
    title(game)
    for size, finger in [(each, 44) for each in ((320, 568), (360, 640), (780, 280), (820, 1180))] + [
        ((1000, 720), 0),
        ((480, 360), 0),
    ]:
        console.by_touch, whole = bool(finger), Rect(0, 0, 2 * size[0], 2 * size[1])
        console.fit_to(*size)
        frame = lay_out(console.screen(), *whole[2:], THEMES["dark"], 2 * finger)
        rects = [rect for rect, _ in frame.items] + ([frame.board.rect] if frame.board else [])
        assert {0, 1, len(labels(console)) - 1} <= {index for _, index in frame.items}, size
        assert all(min(rect[2:]) >= 2 * finger for rect, _ in frame.items), size
        assert all(rect.within(whole) == rect for rect in rects), size
        assert not any(one.within(other) for one, other in combinations(rects, 2)), size
    for size in ((1, 1), (40, 300), (300, 20)):
        assert lay_out(console.screen(), *size, THEMES["dark"]).items
