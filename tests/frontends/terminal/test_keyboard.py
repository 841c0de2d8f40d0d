import pytest
from blessed.keyboard import Keystroke

from ecs_games.frontends.terminal.keyboard import character_of


@pytest.mark.parametrize("char", "aŁж東 ")
def test_a_key_types_its_character_in_any_script(char):
    assert character_of(Keystroke(char)) == char


@pytest.mark.parametrize(
    ("code", "name"), [("\n", "ENTER"), ("\r", "ENTER"), ("\t", "TAB"), ("\b", "BACKSPACE")]
)
def test_a_key_that_comes_as_a_control_code_types_nothing(code, name):
    assert character_of(Keystroke(code, name=f"KEY_{name}")) == ""
