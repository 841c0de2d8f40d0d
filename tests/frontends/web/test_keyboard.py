import pytest

from ecs_games.frontends.web.keyboard import key_name


@pytest.mark.parametrize(
    ("key", "code", "name"),
    [
        ("ArrowLeft", "ArrowLeft", "left"),
        ("Z", "KeyW", "z"),
        ("ц", "KeyW", "w"),
        ("&", "Digit1", "1"),
        ("Dead", "KeyE", "e"),
        ("Meta", "MetaLeft", "ctrl"),
        (" ", "Space", "space"),
    ],
)
def test_a_key_is_named_by_what_it_types_or_else_by_its_place(key, code, name):
    assert key_name(key, code) == name
