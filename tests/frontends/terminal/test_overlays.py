import pytest

from ecs_games.frontends.shared.theme import THEMES
from ecs_games.frontends.terminal.layout import lay_out
from ecs_games.scene.colors import mix, rgb
from ecs_games.scene.scene import Circle, Label, Rectangle, Scene, Segment
from ecs_games.shell.screen import Screen

DARK = THEMES["dark"]


def rows_of(*overlays):
    """A board of four by two, with the top of its frame."""
    laid = lay_out(Screen(Scene(4, 2, (), (), overlays=overlays)), 30, 10, DARK)
    left, top, _, _ = laid.board
    return [row[left : left + 8] for row in laid.grid.rows[top - 1 : top + 2]]


@pytest.mark.parametrize(
    ("overlay", "picture"),
    [
        (Rectangle(1, -0.3, 1, 0.15, "red"), ["──▄▄────", "        ", "        "]),
        (Rectangle(0, 0, 2, 1.5, "red"), ["────────", "████    ", "▀▀▀▀    "]),
        (Rectangle(1, 1.1, 0.01, 0.01, "red"), ["────────", "        ", "  ▀     "]),
        (Rectangle(1, 1, -1, 1, "red"), ["────────", "        ", "        "]),
        (Segment(0, 0, 4, 2, "red", 0.1), ["────────", "▀▀▄▄    ", "    ▀▀▄▄"]),
        (Segment(1.2, 0.1, 1.2, 1.9, "red", 0.1), ["────────", "  █     ", "  █     "]),
        (Circle(2, 1, 1, "red"), ["────────", "  ▄██▄  ", "  ▀██▀  "]),
        (Label(2, 1.5, "Hi\x1b!", "red", 1), ["────────", "        ", "  Hi?!  "]),
    ],
    ids=repr,
)
def test_each_is_drawn_in_half_blocks(overlay, picture):
    assert ["".join(char.text for char in row) for row in rows_of(overlay)] == picture


def test_the_end_of_a_bar_fades_into_what_is_under_it():
    row = rows_of(Rectangle(0, 0.7, 2, 0.15, "gray"), Rectangle(0, 0.7, 0.75, 0.15, "red"))[1]
    assert [char.ink for char in row[:3]] == [rgb("red"), mix("gray", "red", 0.5), rgb("gray")]
    assert {(char.text, char.paper) for char in row[:4]} == {("▄", DARK.board)}
