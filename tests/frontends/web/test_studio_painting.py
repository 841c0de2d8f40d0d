"""The studio's Python side, with no browser."""

import json
from pathlib import Path

from ecs_games.frontends.web.studio import Studio


def studio_of(console, game):
    studio = Studio(console, Path("studio").absolute(), [{"game": game, "level": None}])
    studio.ask("begin")
    return lambda *request: json.loads(studio.ask(*request))


def test_a_level_with_no_picture_is_played_and_not_painted(console):
    ask = studio_of(console, "dungeon")
    ask("file", "floors/1-cellars.txt")
    assert (ask("paint")["isPainting"], "no picture" in console.screen().hint) == (False, True)


def test_painting_that_cannot_be_saved_is_not_closed(console):
    ask = studio_of(console, "pacman")
    ask("add", '+++\nlegend = { 1 = "wall", 5 = "pacman" }\n+++\nmaze = [\n[1, 1, 1],\n[1, 5, 1],\n]\n')
    ask("paint")
    console.pages[-1].document.paint((0, 0), "G")
    answer = ask("file", "game.toml")
    assert (answer["isPainting"], "no number for G" in answer["notice"]) == (True, True)
