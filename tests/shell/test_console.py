"""A game's own Python runs while it is drawn, and a slip there is shown as any crash is."""

import os
from pathlib import Path

import pytest

from ecs_games import load_game
from ecs_games.frontends.image.still import paint
from ecs_games.play.replay import open_replay
from ecs_games.shell.editing.editor import EditorPage
from ecs_games.shell.editing.files.document import Document
from ecs_games.shell.pages import main_menu
from ecs_games.shell.pages.playback import PlaybackPage
from ecs_games.shell.pages.settings import SettingsPage

SHAPE = "from ecs_games import shape\n@shape\ndef bat(pen, pose):\n    pen.disc(0, 0, 1 / {}, 'red')\n"
RENDER = "from ecs_games import *\n@system(Phase.RENDER)\ndef bars(world, canvas):\n    1 / 0\n"
WHERE = "art.py:4: error: ZeroDivisionError"


@pytest.fixture
def broken_shape(write):
    write("cave/game.toml", 'extends = "sokoban"\nkinds.keeper.look = "bat"')
    write("cave/art.py", SHAPE.format(0))


@pytest.fixture
def broken_render(write):
    write("cave/game.toml", 'extends = "sokoban"')
    write("cave/art.py", RENDER)


@pytest.fixture(params=["broken_shape", "broken_render"])
def broken(request):
    request.getfixturevalue(request.param)


def panel_after_frames(console):
    for _ in range(3):
        console.advance(1 / 60)
        console.draw(lambda screen: paint(screen, (320, 240)))
    return console.screen().panel


def assert_stopped(console):
    panel = panel_after_frames(console)
    assert (panel.title, WHERE in panel.lines[0].text, console.failed) == ("The game has stopped", True, True)
    assert sum(WHERE in message for message in console.messages) == 1


def test_in_live_play_and_under_its_menu(broken, console, start):
    start("cave")
    assert_stopped(console)
    console.type("escape")
    assert panel_after_frames(console).title == "Paused"


def test_in_a_replay_which_can_still_seek(broken, console, cli):
    cli("run", "cave", "--moves", "r", "--record", "r.json")
    console.open(page := PlaybackPage(console, open_replay(Path("r.json"), "cave")))
    console.draw(lambda screen: paint(screen, (320, 240)))
    assert_stopped(console)
    console.tap("end")
    assert page.play.world.tick == 1


def test_in_the_menus_preview(broken, console):
    console.open(main_menu.MainMenu(console, ["cave/game.toml"]))
    console.wait(1)
    assert WHERE in panel_after_frames(console).notes[0].text


def test_in_the_editor_which_can_still_save(broken_shape, console):
    console.open(EditorPage(console, Document(load_game("cave"), Path("new.txt"))))
    assert_stopped(console)
    console.type("s")
    assert "@" in Path("new.txt").read_text()


@pytest.mark.parametrize("option", ["--png", "--gif"])
def test_in_a_picture(broken, cli, option):
    result = cli("run", "cave", option, "out")
    assert (result.exit_code, WHERE in result.stderr, Path("out").exists()) == (1, True, False)


def test_saving_a_fix_plays_on(broken_shape, console, start, write):
    start("cave")
    assert "(in the shape bat)" in panel_after_frames(console).lines[0].text
    os.replace(write("draft", SHAPE.format(2)), "cave/art.py")  # noqa: PTH105
    console.wait(0.4)
    assert (panel_after_frames(console), console.failed) == (None, False)
    assert "bat" in [sprite.art.shape for sprite in console.screen().scene.sprites()]


def test_with_no_game_on_show_an_error_is_not_hidden(console):
    console.open(SettingsPage(console))
    with pytest.raises(ZeroDivisionError):
        console.draw(lambda screen: 1 / 0)
