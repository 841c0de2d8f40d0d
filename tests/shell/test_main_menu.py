from collections import Counter
from dataclasses import replace

import pytest

from ecs_games import Cue, Moved
from ecs_games.frontends.shared import layout as in_pixels
from ecs_games.frontends.shared.theme import THEMES
from ecs_games.frontends.terminal import layout as in_characters
from ecs_games.loading.finding import shipped_games
from ecs_games.shell.pages.attract import attract_world
from ecs_games.shell.pages.main_menu import MainMenu


def test_a_game_and_then_a_mode_are_chosen_by_gamepad(console):
    console.open(MainMenu(console))
    console.type("pad1.up pad1.up pad1.up pad1.up pad1.a pad1.down pad1.a")
    assert console.pages[-1].play.title == "Tetris · Sprint"


def test_the_endless_mode_is_listed_after_the_levels(console):
    console.open(MainMenu(console))
    console.wait(0.5)
    console.choose("Pac-Man")
    console.choose("Endless")
    play = console.pages[-1].play
    assert (play.title, play.world.variables["level"]) == ("Pac-Man · Endless", 1)


def test_every_game_previews_itself(console):
    console.open(MainMenu(console))
    for name in shipped_games():
        scenes = set()
        # Most random swaps spring back, so one game may take a while to change.
        for _ in range(200):
            console.wait(0.2)
            scene = console.screen().scene
            scenes.add((scene.rows, scene.moving, scene.patches))
            if len(scenes) > 1:
                break
        assert (name, len(scenes), console.screen().panel.notes[0].tone) == (name, 2, "dim")
        console.type("down")


def test_a_menu_of_sixteen_games_shows_whole_in_a_window_and_a_small_terminal(console):
    console.open(MainMenu(console))
    console.wait(0.2)
    screen = console.screen()
    screen = replace(screen, panel=screen.panel._replace(items=(screen.panel.items * 2)[:18]))
    laid = in_characters.lay_out(screen, 80, 24, THEMES["dark"])
    assert len(laid.items) == len(in_pixels.lay_out(screen, 1000, 720, THEMES["dark"]).items) == 18
    assert "Slide the tiles" in "".join(char.text for row in laid.grid.rows for char in row)


def test_the_theme_changes_at_once_and_is_kept(console):
    console.open(MainMenu(console))
    console.wait(0.2)
    console.choose("Settings")
    console.choose("Theme")
    assert type(console)().preferences["theme"] == "light"


def test_the_attract_snake_roams_bursts_and_returns():
    world, turns, lengths, bursts, before = attract_world(1), Counter(), set(), 0, {}
    for _ in range(30_000):
        world.step()
        lengths.add(world.count("segment"))
        bursts += bool(world.events(Cue))
        for step in world.events(Moved):
            (x, y), (dx, dy) = before.get(step.entity, step.direction), step.direction
            turns[x * dy - y * dx] += 1
            before[step.entity] = step.direction
    shares = [turns[side] / turns.total() for side in (-1, 0, 1)]
    assert shares == pytest.approx([0.15, 0.7, 0.15], abs=0.03)
    assert (lengths, bursts > 3) == ({0, 12}, True)


def test_a_tap_during_a_slow_frame_does_not_repeat(console):
    console.open(MainMenu(console))
    console.key_down("down")
    console.advance(1.0)
    assert console.screen().panel.selected == 1
