"""Menus, worked through the layouts as a mouse or a finger would work them."""

import pytest

from ecs_games.frontends.shared.layout import lay_out
from ecs_games.frontends.shared.theme import THEMES
from ecs_games.shell.pages.menu import Choice, Menu
from ecs_games.shell.pages.settings import SettingsPage


class Hand:
    def __init__(self, console, finger):
        self.console, self.finger = console, finger

    def frame(self):
        return lay_out(self.console.screen(), 390, 700, THEMES["dark"], 44 * self.finger)

    def row(self, label):
        index = [item.label for item in self.console.screen().panel.items].index(label)
        return next(rect for rect, at in self.frame().items if at == index)

    def along(self, label, share):
        row = self.row(label)
        track = next(each for each in self.frame().tracks if row.holds(each.x, each.y + 2))
        return track.x + share * track.width, row.y + row.height // 2

    def stroke(self, first, *rest):
        for kind, at in (("press", first), *(("drag", at) for at in rest), ("release", (first, *rest)[-1])):
            self.console.pointer(self.frame().pointer(kind, *at)._replace(finger=self.finger))


@pytest.fixture(params=["mouse", "finger"])
def hand(request, console):
    console.open(SettingsPage(console))
    return Hand(console, request.param == "finger")


def test_a_slider_is_set_where_it_is_clicked_and_follows_a_drag_off_its_row(console, hand):
    hand.stroke(hand.along("Volume", 0.2))
    assert console.preferences["volume"] == 2
    hand.stroke(hand.along("Volume", 0.2), hand.along("Volume", 0.5), (389, hand.row("Vibration").y + 5))
    assert (console.preferences["volume"], console.preferences["rumble"]) == (10, True)


def test_a_click_on_a_sliders_label_changes_nothing(console, hand):
    hand.stroke(hand.row("Volume").grown(-5)[:2])
    assert console.preferences["volume"] == 6


def test_a_switch_flips_and_an_option_is_picked_and_kept(console, hand):
    hand.stroke(hand.row("Music").grown(-5)[:2])
    for _ in range(2):
        hand.stroke(hand.along("Theme", 0.8))
    kept = type(console)().preferences
    assert (kept["music"], kept["theme"]) == (False, "light")


def test_letting_go_elsewhere_chooses_nothing(console, hand):
    hand.stroke(hand.row("Music").grown(-5)[:2], hand.row("Vibration").grown(-5)[:2])
    assert (console.preferences["music"], console.preferences["rumble"]) == (True, True)


@pytest.mark.parametrize("pad", ["", "pad1."])
def test_keys_and_pads_work_them_too(console, pad):
    console.open(SettingsPage(console))
    console.type(" ".join(pad + key for key in ["down", "left", "left", "down", *["right"] * 6]))
    assert (console.preferences["mute"], console.preferences["volume"]) == (True, 10)


def test_a_finger_scrolls_a_long_list_from_its_first_notch_and_starts_nothing(console):
    started = []
    console.open(menu := Menu(console))
    menu.choices = lambda: [Choice(f"Level {at}", lambda at=at: started.append(at + 1)) for at in range(50)]
    hand = Hand(console, True)
    hand.stroke((200, 500), (200, 450), (200, 400))
    assert (hand.frame().items[0][1], started) == (2, [])
    hand.stroke(hand.row("Level 3").grown(-5)[:2])
    assert (hand.frame().items[0][1], started) == (2, [4])
