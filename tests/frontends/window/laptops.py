"""A real window, fed what macOS, Windows and trackpads send. test_window.py runs this file under a display."""

import sys
from pathlib import Path
from types import SimpleNamespace

import pyglet
import pytest
from pyglet.window import key

from ecs_games import load_game
from ecs_games.frontends.window import open_window, quitting
from ecs_games.shell.editing.editor import EditorPage
from ecs_games.shell.editing.files.document import Document
from ecs_games.shell.pages.opening import game_page
from ecs_games.shell.watched_game import WatchedGame

ROOM = "#######\n#P...G#\n#######\n"
CMD = key.MOD_COMMAND


@pytest.fixture
def window(console, monkeypatch):
    window = open_window(console, "test")
    # As while the event loop runs.
    monkeypatch.setattr(window, "_enable_event_queue", False, raising=False)
    monkeypatch.setattr(pyglet.app.event_loop, "is_running", True)
    yield window
    window.close()


@pytest.fixture
def editor(window, console, write):
    console.open(page := EditorPage(console, Document(load_game("pacman"), write("m.txt", ROOM))))
    window.current_view.on_draw()
    return page


@pytest.fixture
def cocoa(window, monkeypatch):
    """The little of Cocoa that the window asks about."""
    cocoa = SimpleNamespace(code=0, methods={})
    event = SimpleNamespace(type=lambda: 10, keyCode=lambda: cocoa.code)
    application = SimpleNamespace(currentEvent=lambda: event)
    delegate = SimpleNamespace(method=lambda _: lambda it: cocoa.methods.update({it.__name__: it}))
    module = SimpleNamespace(
        NSApplication=SimpleNamespace(sharedApplication=lambda: application),
        _AppDelegate_Implementation=SimpleNamespace(_AppDelegate=delegate),
    )
    monkeypatch.setitem(sys.modules, "pyglet.app.cocoa", module)
    monkeypatch.setitem(sys.modules, "pyglet.libs.darwin.cocoapy", SimpleNamespace(NSKeyDown=10, NSKeyUp=11))
    monkeypatch.setattr(pyglet, "compat_platform", "darwin")
    quitting.close_windows_on_cmd_q.__wrapped__()
    return cocoa


def tap(window, symbol):
    window.dispatch_event("on_key_press", symbol, 0)
    window.dispatch_event("on_key_release", symbol, 0)


def with_cmd(window, console, *symbols):
    window.dispatch_event("on_key_press", key.LCOMMAND, CMD)
    for symbol in symbols:
        window.dispatch_event("on_key_press", symbol, CMD)
        console.wait(0.7)
    window.dispatch_event("on_key_release", key.LCOMMAND, 0)


def test_each_cmd_z_undoes_one_edit_and_each_cmd_s_saves(window, console, editor):
    console.type("backspace right backspace right backspace")
    with_cmd(window, console, key.Z, key.S)
    assert Path("m.txt").read_text() == "  " + ROOM[2:]
    with_cmd(window, console, key.Z, key.S)
    assert Path("m.txt").read_text() == " " + ROOM[1:]


def test_a_key_that_is_let_go_under_cmd_does_not_stick(window, console, editor):
    window.dispatch_event("on_key_press", key.RIGHT, 0)
    with_cmd(window, console)
    assert not console.is_held("right")


def test_cmd_q_asks_about_unsaved_work(window, console, editor, cocoa):
    console.type("backspace")
    assert cocoa.methods["applicationShouldTerminate_"](None, None) == 0
    console.choose("Save and quit")
    assert (Path("m.txt").read_text(), console.pages) == (" " + ROOM[1:], [])


def test_cmd_q_saves_the_recording_before_the_process_ends(window, console, cocoa):
    console.open(game_page(console, WatchedGame("sokoban"), record=Path("r.json")))
    console.type("up")
    assert cocoa.methods["applicationShouldTerminate_"](None, None) == 1
    assert '"0:up"' in Path("r.json").read_text()


@pytest.mark.parametrize(("symbol", "code", "moves"), [(None, 13, 1), (key.Z, 13, 1), (None, 200, 0)])
def test_on_a_mac_russian_and_french_keys_move_by_their_place(window, console, cocoa, symbol, code, moves):
    console.open(game_page(console, WatchedGame("sokoban")))
    cocoa.code = code
    tap(window, symbol)
    assert console.pages[0].play.inputs == [(0, ("up",))] * moves


def test_on_windows_french_keys_move_by_their_place(window, console, monkeypatch):
    scan_codes = {ord("Z"): 17, ord("Q"): 30}
    user32 = SimpleNamespace(MapVirtualKeyW=lambda code, _: scan_codes[code])
    monkeypatch.setitem(sys.modules, "pyglet.libs.win32", SimpleNamespace(_user32=user32))
    monkeypatch.setattr(pyglet, "compat_platform", "win32")
    console.open(game_page(console, WatchedGame("sokoban")))
    tap(window, key.Z), tap(window, key.Q)
    assert console.pages[0].play.inputs == [(0, ("up",)), (1, ("left",))]
    assert "Backspace undo" in console.screen().hint


def test_a_key_is_let_go_though_shift_has_changed_what_it_types(window, console, editor):
    window.dispatch_event("on_key_press", key.SLASH, 0)
    window.dispatch_event("on_key_release", key.QUESTION, key.MOD_SHIFT)
    assert not console.is_held("slash")


@pytest.mark.parametrize(
    ("turns", "brushes"), [([-0.1] * 30, 3), ([-1, -1], 2), ([-0.9, 0.2, -0.9], 0), ([-1, -0.9, 1], 0)]
)
def test_parts_of_a_notch_add_up(window, editor, turns, brushes):
    before = editor.tools.brush
    for turn in turns:
        window.dispatch_event("on_mouse_scroll", 5, 5, 0, turn)
    assert editor.tools.brush == before + brushes


def test_a_wheel_that_shift_has_turned_sideways_still_scrolls(window, editor):
    before = editor.tools.brush
    window.dispatch_event("on_mouse_scroll", 5, 5, -1, 0)
    window.dispatch_event("on_key_press", key.LSHIFT, key.MOD_SHIFT)
    window.dispatch_event("on_mouse_scroll", 5, 5, -1, 0)
    assert editor.tools.brush == before + 1


@pytest.mark.parametrize(("system", "fits"), [("linux", True), ("win32", True), ("darwin", False)])
def test_the_window_fits_a_scaled_screen(console, monkeypatch, system, fits):
    """macOS would have given the screen's size already scaled, so there it is not divided again."""
    screen = pyglet.display.get_display().get_default_screen()
    monkeypatch.setattr(type(screen), "get_dpi", lambda _: 144)
    monkeypatch.setattr(quitting, "pyglet", SimpleNamespace(compat_platform="linux"))
    monkeypatch.setattr(pyglet, "compat_platform", system)
    window = open_window(console, "test")
    width, height = window.get_framebuffer_size()
    window.close()
    assert (width <= screen.width and height <= screen.height) == fits
