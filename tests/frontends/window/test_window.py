import json
import math
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from ecs_games.frontends.image.still import paint
from ecs_games.frontends.shared.layout import lay_out
from ecs_games.frontends.shared.theme import THEMES
from ecs_games.scene.colors import rgb
from ecs_games.shell.pages.main_menu import MainMenu
from ecs_games.shell.pages.opening import game_page
from ecs_games.shell.watched_game import WatchedGame

SIZE, DARK = (1100, 760), THEMES["dark"]
GUARD_SECONDS = 0.5
"""A menu that has opened by itself ignores presses for this long."""


def differing_pixels(one, other):
    return sum(ImageChops.difference(one, other).convert("L").histogram()[24:])


def shows(window, console, size=SIZE):
    """Whether the window shows what this console would, but for rounding."""
    return differing_pixels(window.look(size), paint(console.screen(), size)) < 40


@pytest.mark.slow
def test_from_the_menu_through_a_game_to_the_score_table(desktop, console):
    console.open(MainMenu(console))
    console.wait(0.2)
    window = desktop()

    def point_at(label):
        screen = console.screen()
        frame = lay_out(screen, *SIZE, DARK)
        index = [item.label for item in screen.panel.items].index(label)
        rect = next(rect for rect, at in frame.items if at == index)
        middle = rect.x + rect.width // 2, rect.y + rect.height // 2
        window.do("mousemove", *middle)
        console.pointer(frame.pointer("move", *middle))
        console.wait(0.2)

    point_at("Sokoban")
    window.do("click", 1), console.type("enter")
    console.wait(0.2)
    window.keys("Up Up Return"), console.type("up up enter")
    window.until(lambda: shows(window, console))
    moves = "dldllluuuurrdrdlllddrrrurulllrrddlluluuurrurdddlldluulldruurrlddrddluuudrruruuldllddrrurul"
    keys = " ".join({"l": "Left", "u": "Up", "r": "Right", "d": "Down"}[move] for move in moves)
    window.do("key", "--delay", 25, *keys.split())
    window.until(Path("home/scores.json").exists)
    Path("home/scores.json").unlink()
    console.type(keys.lower())
    # Until the confetti has fallen.
    console.wait(8)
    assert [line.value for line in console.screen().panel.lines] == ["", "90"]
    window.until(lambda: shows(window, console))
    # That may have been the result's first frame, before any confetti, when it still ignores presses.
    time.sleep(GUARD_SECONDS)
    point_at("Leave game")
    # Once the entry is lit, the window's own clock has passed that time too.
    window.until(lambda: shows(window, console))
    window.do("click", 1)
    window.keys("q")
    assert window.finish() == (0, "")


@pytest.mark.slow_except("pacman")
@pytest.mark.parametrize(
    ("game", "keys"),
    [("pacman", "Left Up Right Up"), ("sokoban", "Up z Down Up Right")],
    ids=["pacman", "sokoban"],
)
def test_a_game_played_by_real_keys_verifies_with_no_display(desktop, cli, game, keys):
    window = desktop("play", game, "--record", "r.json")
    for key in keys.split():
        window.keys(key)
        # In real time, a key counts only once a tick has taken it.
        if game == "pacman":
            window.wait_for_frame()
    window.keys("Escape q")
    assert window.finish() == (0, "")
    pressed = [word for word in json.loads(Path("r.json").read_text())["input"].split() if ":-" not in word]
    assert (len(pressed), cli("replay", "r.json", "--verify").exit_code) == (4 if game == "pacman" else 3, 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "gestures", "commands"),
    [
        (
            "mines",
            "0,0 click 3  1,0 keydown ctrl click 1 keyup ctrl  2,0 key Down f  4,4 click 1",
            ["@0,0,right", "@1,0,right", "@2,1,right", "@4,4"],
        ),
        (
            "gems",
            "1,1 mousedown 1  2,1  3,1 mouseup 1  0,0 click 1  5,5 click 1  5,6 click 1  7,7 key space Left",
            ["@1,1>2,1", "@5,5>5,6", "@7,7>6,7"],
        ),
    ],
)
def test_the_real_mouse_and_keys_share_one_pointer(desktop, console, cli, game, gestures, commands):
    console.open(game_page(console, WatchedGame(game)))
    board = lay_out(console.screen(), *SIZE, DARK).board
    window = desktop("play", game, "--seed", 1, "--record", "r.json")
    for gesture in gestures.split("  "):
        cell, *deeds = gesture.split()
        window.do("mousemove", *board.point(*map(int, cell.split(","))), "sleep", 0.1, *deeds)
    # In real time, a click counts only once a tick has taken it. The clock in the HUD shows that.
    if game == "mines":
        window.wait_for_frame()
    window.keys("Escape q")
    assert window.finish() == (0, "")
    assert [
        word.partition(":")[2] for word in json.loads(Path("r.json").read_text())["input"].split()
    ] == commands
    assert cli("replay", "r.json", "--verify").exit_code == 0


@pytest.mark.slow_except("sokoban")
@pytest.mark.parametrize("game", ["sokoban", "life"])
def test_the_window_equals_the_picture_at_any_size(desktop, console, game):
    window = desktop("play", game, "--seed", 1)
    for width, height in (SIZE, (400, 900), (1380, 420)):
        window.do("windowsize", window.window, width, height)
        console.room = (width // 32, height // 32 - 3)
        if not console.pages:
            console.open(game_page(console, WatchedGame(game)))
        window.until(lambda size=(width, height): shows(window, console, size))


@pytest.mark.slow
def test_the_window_equals_the_picture_under_a_camera(desktop, console, write):
    write("near/game.toml", 'extends = "sokoban"\ncamera.size = [3, 3]')
    window = desktop("play", "near", "--seed", 1)
    console.open(game_page(console, WatchedGame("near")))
    assert console.screen().scene.view[:2] != (0, 0)
    window.until(lambda: shows(window, console, SIZE))


@pytest.mark.slow
def test_the_manuals_view_is_played_and_drawn_over_at_any_size(desktop, write, request):
    manual = (request.config.rootpath / "docs/drawing.md").read_text("utf-8")
    window = desktop(program=[write("halo.py", manual.partition("file=halo.py")[2].partition("```")[0])])

    def middle_of(color, size, near=None):
        image = window.look(size)
        left, top = (near[0] - 14, near[1] - 14) if near else (0, 0)
        image = image.crop((left, top, left + 28, top + 28)) if near else image
        differs = ImageChops.difference(image, Image.new("RGB", image.size, color)).convert("L")
        box = differs.point(lambda value: 255 * (value == 0)).getbbox()
        return box and (left + (box[0] + box[2]) // 2, top + (box[1] + box[3]) // 2)

    def halo(size):
        """Where it is, if it is around the player."""
        ring = middle_of((0, 255, 0), size)
        player = ring and middle_of(rgb("yellow"), size, ring)
        return ring if player and math.dist(ring, player) < 6 else None

    for size in ((1000, 500), (500, 900)):
        window.do("windowsize", window.window, *size)
        window.until(lambda size=size: abs((halo(size) or (0,))[0] - size[0] / 2) < 20)
    window.keys("Left")
    window.until(lambda: (halo(size) or size)[0] < 220)
    window.keys("Escape q")
    assert window.finish() == (0, "")


@pytest.mark.slow
@pytest.mark.parametrize("layout", ["us", "ru", "fr"])
def test_the_keys_where_wasd_lie_move_on_any_layout(desktop, display, lacking, layout):
    if not shutil.which("setxkbmap"):
        lacking("setxkbmap")
    subprocess.run(["setxkbmap", "-display", display, layout], check=True)
    try:
        window = desktop("play", "sokoban", "--record", "r.json")
        # X11's codes for the places of W, A, S and D. Not every layout has a Q, so it quits by the menu.
        window.keys("25 38 39 40 Escape Up Return")
        assert window.finish() == (0, "")
    finally:
        subprocess.run(["setxkbmap", "-display", display, "us"], check=True)
    assert json.loads(Path("r.json").read_text())["input"] == "0:up 1:left 2:down 3:right"


@pytest.mark.slow
def test_ctrl_c_asks_about_an_unsaved_level_and_a_kill_keeps_it(desktop, write):
    window = desktop("edit", write("m.txt", "#####\n#P.G#\n#####\n"), "--game", "pacman")
    opened = window.look()
    window.keys("BackSpace")
    # A signal does not wait its turn behind the keys.
    window.until(lambda: differing_pixels(window.look(), opened) > 500)
    before = window.look()
    window.process.send_signal(signal.SIGINT)
    window.until(lambda: differing_pixels(window.look(), before) > 5000)
    window.process.send_signal(signal.SIGTERM)
    status, errors = window.finish()
    kept = Path(errors.partition("is kept as ")[2].strip())
    assert (status, kept.read_text()[:5], Path("m.txt").read_text()[:5]) == (0, " ####", "#####")


@pytest.mark.slow
@pytest.mark.parametrize("file", ["devices.py", "views.py", "laptops.py"])
def test_simulated_devices_and_views(display, file):
    """In a process of their own, since pyglet binds to a display as it is imported."""
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "-p",
        "no:cacheprovider",
        Path(__file__).parent / file,
    ]
    done = subprocess.run(
        command, env=os.environ | {"DISPLAY": display}, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout
