"""No touch that was meant for something else costs anything."""

import pytest


def test_restart_counts_as_the_finger_lifts_and_not_if_it_slides_away(phone):
    phone = phone("sokoban")
    phone.stroke(phone.button("right"))
    phone.stroke(phone.button("Restart"), (180, 300))
    assert phone.pressed == ["right"]
    phone.stroke(phone.button("Restart"))
    assert phone.pressed == []


def test_in_real_time_restart_and_rewind_are_only_in_the_pause_menu(phone):
    phone = phone("tetris")
    phone.stroke(phone.button("left"))
    phone.wait(4)
    assert not {"Restart", "Rewind"} & set(phone.buttons)
    phone.stroke(phone.button("Pause"))
    tick = phone.play.world.tick
    phone.stroke(phone.item("Rewind"))
    assert tick - phone.play.world.tick == pytest.approx(180, abs=4)
    assert phone.console.screen().scene.banner == "3"


def test_a_lingering_thumb_repeats_a_step_but_not_an_action(phone):
    phone = phone("dungeon")
    phone.stroke((180, 200))
    for label in ("Wait", "left"):
        phone.finger("down", phone.button(label))
        phone.wait(0.5)
        phone.finger("up", phone.button(label))
    assert phone.pressed[:3] == ["wait", "left", "left"]


def lost(phone):
    phone = phone("snake")
    phone.stroke((100, 300), (100, 200))
    while phone.showing == "GamePage":
        phone.console.advance(0.1)
    phone.send()
    return phone


def test_a_result_ignores_taps_and_keys_until_they_stop(phone):
    phone = lost(phone)
    for _ in range(3):
        phone.stroke(phone.item("Play again"))
        phone.console.tap("enter")
        phone.wait(0.2)
    assert phone.showing == "ResultPage"
    phone.wait(0.2)
    phone.stroke(phone.item("Play again"))
    assert phone.showing == "GamePage"


def test_a_lost_game_can_be_rewound(phone):
    phone = lost(phone)
    phone.wait(0.6)
    phone.stroke(phone.button("Rewind"))
    assert (phone.play.status, phone.console.screen().scene.banner) == ("playing", "3")


def test_a_result_does_not_ignore_them_for_ever(phone):
    phone = lost(phone)
    for _ in range(16):
        phone.console.tap("enter")
        phone.console.advance(0.1)
    assert phone.showing == "GamePage"


def test_a_thumb_that_was_playing_does_not_choose_from_the_pause_menu(phone):
    phone = phone("tetris")
    phone.stroke((180, 300))
    phone.finger("down", (180, 320), 1)
    phone.stroke(phone.button("Pause"))
    phone.finger("up", (180, 320), 1)
    phone.stroke(phone.item("Restart"))
    assert (phone.showing, phone.pressed) == ("PausePage", ["up"])


def test_turning_the_phone_pauses_and_resuming_counts_down(phone):
    phone = phone("asteroids")
    phone.finger("down", phone.button("left"))
    phone.send(["size", 360, 600, 2])
    assert phone.showing == "GamePage"
    phone.send(["size", 640, 360, 2])
    assert phone.showing == "PausePage"
    phone.wait(0.5)
    tick, counts = phone.play.world.tick, []
    phone.stroke(phone.item("Resume"))
    phone.stroke(phone.button("Fire"))
    while phone.play.world.tick == tick:
        counts.append(phone.console.screen().scene.banner)
        phone.send()
    assert list(dict.fromkeys(filter(None, counts))) == ["3", "2", "1"]
    assert (phone.pressed, phone.play.world.controls.held) == (["left"], ())


def test_back_pauses_and_then_goes_to_the_first_page(phone):
    phone = phone("2048")
    assert phone.news["backs"] == 2
    for showing, backs in (("PausePage", 1), ("Menu", 0)):
        phone.send(["back"])
        assert (phone.showing, phone.news["backs"]) == (showing, backs)


def test_back_asks_before_it_drops_a_drawing(phone):
    phone = phone("life")
    phone.stroke((100, 120))
    phone.send(["back"], ["back"])
    assert phone.showing == "Question"


def test_a_mouse_can_pause_and_keys_put_its_button_away(phone):
    phone = phone("pacman", (1280, 800))
    phone.send(["touch", False], ["key", "ArrowLeft", "ArrowLeft", True])
    assert phone.buttons == {}
    phone.send(["mouse", "move", 300, 300, False, False])
    phone.send(*(["mouse", kind, *phone.button("Pause"), False, False] for kind in ("press", "release")))
    assert phone.showing == "PausePage"
    phone.send(*(["mouse", kind, *phone.item("Resume"), False, False] for kind in ("press", "release")))
    assert (phone.showing, phone.play.state) == ("GamePage", "playing")
