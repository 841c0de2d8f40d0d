import json
from pathlib import Path

import pytest

from ecs_games.shell.saves.preferences import Preferences

KEYS = {"left": ("a", "left"), "fire": ("space",), "jump": ("z",)}


def reopened():
    return Preferences(pytest.fail)


def test_each_setting_is_kept_beside_those_from_another_window():
    first, second = reopened(), reopened()
    first["volume"], second["theme"], first["name"] = 10, "light", "Łucja"
    first.set_for_game("repeat", "tetris", [1, 600])
    second.set_for_game("repeat", "snake", [2, 3])
    first.set_for_game("repeat", "snake", None)
    kept = [reopened()[name] for name in ("volume", "theme", "name", "repeat", "mute")]
    assert kept == [10, "light", "Łucja", {"tetris": [1, 600]}, False]


def test_a_rebound_key_leaves_the_action_that_had_it_in_that_game_only():
    preferences = reopened()
    preferences.rebind("one", "jump", "x")
    preferences.rebind("one", "fire", "a")
    assert reopened().bindings("one", KEYS) == {"left": ("left",), "fire": ("a",), "jump": ("x",)}
    preferences.rebind("one", "left", "x")
    assert reopened().bindings("one", KEYS) == {"left": ("x",), "fire": ("a",), "jump": ("z",)}
    assert reopened().bindings("one", {"run": ("a",)}) == {"run": ("a",)}
    assert reopened().bindings("two", KEYS) == KEYS


def test_volume_rises_with_the_square_of_its_setting_and_music_is_quieter():
    preferences = reopened()
    preferences["volume"] = 5
    assert (preferences.sound_volume, preferences.music_volume) == (0.25, pytest.approx(0.0875))
    preferences["music"] = False
    assert (preferences.sound_volume, preferences.music_volume) == (0.25, 0)
    preferences["mute"] = True
    assert preferences.sound_volume == 0
    preferences["mute"], preferences["volume"] = False, 0
    assert reopened().sound_volume == 0


@pytest.mark.parametrize(
    "wrong",
    [
        {"mute": 1},
        {"theme": "pink"},
        *({"volume": each} for each in (-1, 11)),
        *({"keys": {"game": each}} for each in ([], {"left": "a"}, {"left": [3]})),
        *({"repeat": {"game": each}} for each in (3, [3], [0, 3], [3, 601], [3, 1.5])),
    ],
    ids=str,
)
def test_a_wrong_setting_sets_the_file_aside(write, wrong):
    write("home/preferences.json", json.dumps({"version": 1, "name": "ANN"} | wrong))
    warnings = []
    assert (Preferences(warnings.append)["name"], len(warnings)) == ("PLAYER", 1)
    assert "ANN" in Path("home/preferences.json.damaged").read_text()
