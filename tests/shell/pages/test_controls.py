import pytest


def listed(console):
    return {item.label: getattr(item.widget, "names", None) for item in console.screen().panel.items[:-2]}


@pytest.mark.parametrize(
    ("game", "actions"),
    [
        ("asteroids", ["Turn left", "Turn right", "Thrust", "Fire"]),
        ("breakout", ["Left", "Right", "Serve"]),
        ("mines", ["Cursor left", "Cursor right", "Cursor up", "Cursor down"]),
        ("tetris", ["Left", "Right", "Soft drop", "Rotate", "Rotate back", "Hard drop", "Hold"]),
    ],
)
def test_only_what_a_game_uses_is_listed_under_its_own_names(console, start, game, actions):
    start(game)
    console.type("f1")
    assert [label for label, keys in listed(console).items() if keys] == actions


def test_two_actions_of_one_name_share_a_row_and_a_pad_sees_its_buttons(console, start):
    start("tetris")
    console.type("f1")
    assert listed(console)["Rotate"] == ("X", "Up", "W")
    console.choose("Rotate")
    console.type("k pad1.down")
    assert listed(console)["Rotate"] == ("K", "Up", "W", "Pad A")
    console.choose("Reset")
    assert listed(console)["Rotate"] == ("X", "Up", "W")


def test_a_key_can_be_rebound_and_stays_so(console, start):
    page = start("sokoban")
    console.type("f1")
    console.choose("Right")
    console.type("k escape escape right k")
    assert page.play.inputs == [(0, ("right",))]
    assert type(console)().preferences.bindings("sokoban", {"right": ("right",)}) == {"right": ("k",)}
