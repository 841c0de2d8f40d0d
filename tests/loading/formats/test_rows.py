import re

import pytest

from ecs_games import load_game
from ecs_games.testing import picture

PACMAN = load_game("pacman")
MAZE = "#######\n#P..o.#\n#.#G#.#\n#######\n"
FAMILY, FLAG, HEART = "\U0001f468\u200d\U0001f469\u200d\U0001f467", "\U0001f1f3\U0001f1f4", "\u2764\ufe0f"


def messages(text):
    return [str(each) for each in PACMAN.examine_text(text, "m.txt")[1]]


@pytest.mark.parametrize("emoji", [FAMILY, FLAG, HEART, "1\ufe0f\u20e3", "\U0001f44d\U0001f3fd", "e\u0301"])
def test_what_is_seen_as_one_character_is_one_cell(emoji):
    text = f'+++\nlegend."{emoji}" = "pellet"\n+++\n' + MAZE.replace(".", emoji)
    [level], problems = PACMAN.examine_text(text, "m.txt")
    assert (level.width, PACMAN.world(level).count("pellet"), problems) == (7, 5, [])
    assert messages(text.replace("o", "Q"))[0].startswith(f"m.txt:5:{3 + 2 * len(emoji)}: error: unknown")


@pytest.mark.parametrize(("key", "drawn"), [(HEART, HEART[0]), (HEART[0], HEART), ("\u00e9", "e\u0301")])
def test_the_style_of_a_character_does_not_matter(key, drawn):
    assert messages(f'+++\nlegend."{key}" = "pellet"\n+++\n' + MAZE.replace(".", drawn)) == []


def test_a_world_is_drawn_back_in_its_emoji():
    text = f'+++\nlegend."{FAMILY}" = "rock"\nkinds.rock.look = "box"\n+++\nP{FAMILY}.'
    assert picture(PACMAN.world(PACMAN.parse_levels(text, "m.txt")[0][0])) == f"P{FAMILY}."


@pytest.mark.parametrize(
    "text",
    [
        "\u2554\u2550\u2550\u2550\u2557\n\u2551P.G\u2551\n\u255a\u2550\u2550\u2550\u255d\n",
        "1 1 1 1 1\n1 5 0 6 1\n1 1 1 1 1\n",
        "11111\n15061\n11111\n",
        MAZE.replace("#", "X"),
        MAZE.replace("#", FAMILY),
        MAZE.replace("P", "C").replace("G", "M"),
    ],
)
def test_another_legend_gets_one_message_whose_front_matter_works(text):
    [message] = messages(text)
    legend = re.search(r"\+\+\+ at the top: (legend = \{.*\})", message)[1]
    [level], problems = PACMAN.parse_levels(f"+++\n{legend}\n+++\n{text}", "m.txt")
    assert problems == []
    assert PACMAN.world(level, started=False).count("wall") >= 12


@pytest.mark.parametrize("indent", ["    ", "\t"])
def test_an_indent_is_named(indent):
    assert any("indent" in each for each in messages(re.sub("(?m)^#", f"{indent}#", MAZE)))
