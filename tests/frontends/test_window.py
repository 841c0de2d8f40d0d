import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import ImageChops

from ecs_games.frontends.image.still import paint
from ecs_games.frontends.shared.layout import lay_out
from ecs_games.frontends.shared.theme import THEMES
from ecs_games.shell.pages.main_menu import MainMenu
from ecs_games.shell.pages.opening import game_page
from ecs_games.shell.watched_game import WatchedGame

SIZE, DARK = (1100, 760), THEMES["dark"]


def shows(window, console, size=SIZE):
    """Whether the window shows what this console would, but for rounding."""
    difference = ImageChops.difference(window.look(size), paint(console.screen(), size)).convert("L")

    return sum(difference.histogram()[24:]) < 40


def test_from_the_menu_through_a_game_to_the_score_table(desktop, console):
    console.open(MainMenu(console))
    console.wait(0.2)
    window = desktop()

    def click(label):
        screen = console.screen()
        index = [item.label for item in screen.panel.items].index(label)
        rect = next(rect for rect, at in lay_out(screen, *SIZE, DARK).items if at == index)
        window.click(rect.x + rect.width // 2, rect.y + rect.height // 2)
        console.choose(label)
        console.wait(0.2)

    click("Sokoban")
    window.keys("Up Up Return"), console.type("up up enter")
    window.until(lambda: shows(window, console))
    moves = "dldllluuuurrdrdlllddrrrurulllrrddlluluuurrurdddlldluulldruurrlddrddluuudrruruuldllddrrurul"
    keys = " ".join({"l": "Left", "u": "Up", "r": "Right", "d": "Down"}[move] for move in moves)
    window.do("key", "--delay", 25, *keys.split())
    window.until(Path("home/scores.json").exists)
    Path("home/scores.json").unlink()
    console.type(keys.lower())
    console.wait(3)
    assert [line.value for line in console.screen().panel.lines] == ["", "90"]
    window.until(lambda: shows(window, console))
    click("Leave game")
    window.keys("q")
    assert window.finish() == (0, "")


@pytest.mark.parametrize(("game", "keys"), [("pacman", "Left Up Right Up"), ("sokoban", "Up z Down Up Right")])
def test_a_game_played_by_real_keys_verifies_with_no_display(desktop, cli, game, keys):
    window = desktop("play", game, "--record", "r.json")
    window.keys(keys + " Escape q")
    assert window.finish() == (0, "")
    pressed = [word for word in json.loads(Path("r.json").read_text())["input"].split() if ":-" not in word]
    assert (len(pressed), cli("replay", "r.json", "--verify").exit_code) == (4 if game == "pacman" else 3, 0)


@pytest.mark.parametrize("game", ["sokoban", "life"])
def test_the_window_equals_the_picture_at_any_size(desktop, console, game):
    window = desktop("play", game)
    for width, height in (SIZE, (400, 900), (1380, 420)):
        window.do("windowsize", window.window, width, height)
        console.room = (width // 32, height // 32 - 3)
        if not console.pages:
            console.open(game_page(console, WatchedGame(game)))
        window.until(lambda size=(width, height): shows(window, console, size))


def test_simulated_devices(display):
    """In a process of their own, since pyglet binds to a display as it is imported."""
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "-p",
        "no:cacheprovider",
        Path(__file__).with_name("devices.py"),
    ]
    done = subprocess.run(
        command, env=os.environ | {"DISPLAY": display}, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout
