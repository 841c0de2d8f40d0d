from pathlib import Path

import pytest

from ecs_games.frontends.image.still import paint
from ecs_games.loading.finding import shipped_games
from ecs_games.shell import watched_game
from ecs_games.shell.pages import main_menu
from ecs_games.shell.pages.main_menu import MainMenu
from ecs_games.shell.shelf.catalogue import Listing

SOKOBAN = 'extends = "sokoban"\n'


@pytest.fixture
def no_covers(monkeypatch):
    """The shelf spends half of each frame on them."""
    monkeypatch.setattr(Listing, "work_on_cover", lambda listing: False)


def chosen(console):
    panel = console.screen().panel
    return panel.items[panel.selected].label


def cards(console):
    return {item.label: item.widget for item in console.screen().panel.items if item.widget}


def headings(console):
    return {label: card.heading for label, card in cards(console).items() if card.heading}


def test_it_opens_on_pacman_in_groups_before_any_game_is_loaded(console, monkeypatch):
    monkeypatch.delattr(watched_game, "load_game")
    console.open(MainMenu(console))
    assert (chosen(console), len(cards(console))) == ("Pac-Man", len(shipped_games()))
    assert list(headings(console).items())[:2] == [("Pac-Man", "Arcade"), ("Tetris", "Puzzles")]


@pytest.mark.parametrize(
    ("keys", "label"),
    [("right", "Snake"), ("right down", "Sokoban"), ("up", "Editor"), ("left", "Quit"), ("escape", "Quit")],
)
def test_the_arrows_move_about_the_shelf(console, no_covers, keys, label):
    console.open(MainMenu(console))
    console.type(keys)
    assert chosen(console) == label


def test_a_game_and_then_a_mode_are_chosen_by_gamepad(console, no_covers):
    console.open(MainMenu(console))
    console.type("pad1.down pad1.a pad1.down pad1.right")
    assert console.screen().hint == "A choose  B back"
    console.type("pad1.a")
    assert console.pages[-1].play.title == "Tetris · Sprint"


def test_the_endless_mode_is_listed_after_the_levels(console, no_covers):
    console.open(MainMenu(console))
    console.choose("Pac-Man")
    console.choose("Endless")
    play = console.pages[-1].play
    assert (play.title, play.world.variables["level"]) == ("Pac-Man · Endless", 1)


@pytest.mark.slow
def test_every_game_previews_itself(console):
    console.open(MainMenu(console))
    for name in cards(console):
        scenes = set()
        # Most random swaps spring back, so one game may take a while to change.
        for _ in range(200):
            console.wait(0.2)
            scene = console.screen().scene
            scenes.add((scene.rows, scene.moving, scene.patches))
            if len(scenes) > 1:
                break
        panel = console.screen().panel
        assert (panel.headline, len(scenes), panel.notes[0].tone) == (name, 2, "dim")
        console.type("right")


def test_a_page_in_a_browser_offers_no_way_to_quit(console):
    console.can_quit = False
    console.open(menu := MainMenu(console, ["snake", "tetris"]))
    console.type("q escape")
    assert [item.label for item in console.screen().panel.items] == ["Snake", "Tetris", "Editor", "Settings"]
    assert console.pages == [menu]


def test_a_tap_during_a_slow_frame_does_not_repeat(console, no_covers):
    console.open(MainMenu(console))
    console.key_down("right")
    console.advance(1.0)
    assert console.screen().panel.selected == 1


@pytest.fixture
def menu(console, monkeypatch):
    def menu():
        monkeypatch.setattr(main_menu, "game_names", lambda: ["snake"])
        console.open(MainMenu(console))
        console.wait(2)

    return menu


def test_the_games_in_this_folder_come_first_with_their_pictures(console, write, menu):
    write("game.toml", SOKOBAN + 'title = "Here"')
    write("snake/game.toml", SOKOBAN + 'title = "Not snake"\nshelf = { group = "Arcade" }')
    write("worm/game.toml", SOKOBAN + 'title = "Snake"')
    write(".hidden/game.toml", SOKOBAN)
    menu()
    assert (list(cards(console)), chosen(console)) == (["Here", "Not snake", "worm", "Snake"], "Snake")
    assert headings(console) == {"Here": "In this folder", "Snake": "Arcade"}
    assert all(card.cover.sprites for card in cards(console).values())
    console.choose("Not snake")
    console.type("enter")
    assert console.pages[-1].play.world.count("keeper") == 1


def test_python_in_this_folder_runs_only_when_its_game_is_opened(console, write, menu):
    write("mine/game.toml", SOKOBAN)
    write("mine/code.py", "open('ran', 'w').close()")
    menu()
    console.choose("Editor")
    console.type("escape right right right")
    assert (chosen(console), Path("ran").exists()) == ("Mine", False)
    assert "Python" in console.screen().panel.notes[0].text
    console.type("enter escape")
    console.wait(1.5)
    assert (Path("ran").exists(), bool(cards(console)["Mine"].cover)) == (True, True)


@pytest.mark.parametrize(
    "text", ["title = [", "title = 3\nshelf = 4", b"\xff\x00\x00\x01", "shelf.order = 'x'"]
)
@pytest.mark.slow_except("title = [")
def test_a_broken_game_says_why_and_opens_once_it_is_mended(console, write, menu, text):
    write("mine/game.toml", text)
    menu()
    console.choose("Mine")
    [note] = console.screen().panel.notes
    assert (note.tone, "game.toml" in note.text, len(console.pages)) == ("bad", True, 1)
    paint(console.screen(), (640, 480))
    write("mine/game.toml", SOKOBAN)
    console.choose("Mine")
    assert console.screen().panel.items[0].label == "Play"
