"""Gamepads, speakers and a dense display, all simulated. test_window.py runs this file under a display."""

import io

import pyglet
import pytest

from ecs_games import Cue
from ecs_games.frontends.shared import synth
from ecs_games.frontends.window import open_window
from ecs_games.frontends.window.speakers import _Endless
from ecs_games.shell.pages.opening import game_page
from ecs_games.shell.watched_game import WatchedGame


class Pad(pyglet.event.EventDispatcher):
    event_types = ("on_button_press", "on_button_release", "on_dpad_motion", "on_stick_motion")
    rumbles = 0

    def open(self):
        pass

    def rumble_play_strong(self, strength, seconds):
        self.rumbles += 1


@pytest.fixture
def view(console):
    window = open_window(console, "test")
    console.open(game_page(console, WatchedGame("tetris")))
    window.current_view.on_draw()
    yield window.current_view
    window.close()


def test_a_pad_can_be_plugged_in_played_and_pulled_out(view, console):
    pad, play = Pad(), console.pages[0].play
    view._gamepads.connect(pad)
    for event in (
        ("on_stick_motion", "leftstick", (0.2, 0)),
        ("on_stick_motion", "leftstick", (-0.9, 0.3)),
        ("on_button_press", "x"),
    ):
        pad.dispatch_event(event[0], pad, *event[1:])
        view.on_update(1 / 60)
    assert [commands for _, commands in play.inputs] == [("+left",), ("+drop",)]
    view._gamepads.disconnect(pad)
    assert (play.state, console.is_held("pad1.left")) == ("paused", False)


def test_a_hidden_view_hears_no_pad_and_plays_no_music(view, console):
    view._gamepads.connect(pad := Pad())
    view.on_update(1 / 60)
    view.window.hide_view()
    pad.dispatch_event("on_button_press", pad, "x")
    assert (console.is_held("pad1.x"), view._speakers._music.playing) == (False, False)


def test_rumble_has_a_switch(view, console):
    view._gamepads.connect(pad := Pad())
    for console.preferences["rumble"] in (True, False):
        console.cues.append(Cue("shake"))
        view.on_update(1 / 60)
    assert pad.rumbles == 1


def test_sounds_and_music_play_until_muted(view, console):
    console.sound("eat")
    view.on_update(1 / 60)
    speakers = view._speakers
    assert (len(speakers._voices), speakers._music.playing) == (1, True)
    console.tap("m")
    console.sound("eat")
    view.on_update(1 / 60)
    assert (len(speakers._voices), speakers._music.playing) == (1, False)


def test_the_tune_starts_again_with_no_gap():
    wav = synth.effect("eat")
    samples = wav[44:]
    endless = _Endless(pyglet.media.load("a.wav", file=io.BytesIO(wav), streaming=False))
    heard = b""
    while len(heard) < 3 * len(samples):
        heard += bytes(endless.get_audio_data(1000).data)
    assert heard.startswith(3 * samples)


@pytest.mark.parametrize(("owner", "name"), [(synth, "effect"), (pyglet.media.Player, "play")])
def test_a_sound_that_raises_gives_one_warning_and_then_silence(
    view, console, monkeypatch, capsys, owner, name
):
    monkeypatch.setattr(owner, name, lambda *_, **__: 1 / 0)
    for _ in range(3):
        console.sound("eat")
        view.on_update(1 / 60)
    assert capsys.readouterr().err.count("there will be no sound") == 1


def test_at_a_pixel_ratio_of_two_it_draws_in_pixels_and_points_in_units(view, console, monkeypatch):
    monkeypatch.setattr(view.window, "get_framebuffer_size", lambda: (2 * view.width, 2 * view.height))
    view.on_draw()
    pointed = []
    monkeypatch.setattr(console, "pointer", pointed.append)
    x, y = view._frame.board.point(7, 15)
    view.on_mouse_press(x / 2, view.height - y / 2, 1, 0)
    assert (view._frame.width, pointed[0].cell) == (2 * view.width, (7, 15))


def test_losing_focus_pauses(view, console):
    view.on_key_press(pyglet.window.key.LEFT, 0)
    view.window.dispatch_event("on_deactivate")
    view.window.dispatch_events()
    assert console.pages[0].play.state == "paused"
