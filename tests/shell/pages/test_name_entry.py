import pytest

from ecs_games.shell.pages.name_entry import NamePage


@pytest.fixture
def names(console):
    names = []
    console.open(NamePage(console, names.append))
    return names


def test_any_script_can_be_typed_and_no_letter_is_a_shortcut(console, names):
    for char in " łódź wasdqxyz":
        console.tap("space" if char == " " else char)
        console.character(char)
    console.type("backspace enter")
    assert (names, console.preferences["name"], console.pages) == (["ŁÓDŹ WASD"], "ŁÓDŹ WASD", [])


def test_a_gamepad_picks_letters(console, names):
    console.type(" ".join(f"pad1.{key}" for key in ["down", "a", "right", "a", "x", "down", "a", "start"]))
    assert names == ["CK"]


@pytest.mark.parametrize("keys", ["down enter escape", "enter"])
def test_the_old_name_stays_if_there_is_no_new_one(console, names, keys):
    console.type(keys)
    assert (names, console.preferences["name"], console.pages) == ([], "PLAYER", [])


def test_a_phones_keyboard_comes_only_when_it_is_asked_for(console, names):
    console.by_touch = True
    assert console.touch().typed is None
    console.choose("Keyboard")
    console.character("я")
    assert console.touch().typed == "Я"
