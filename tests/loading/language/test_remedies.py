"""Mistakes that newcomers make, and the messages that say how to mend them."""

import pytest

from ecs_games import load_game

BASE = 'levels = "@\\n"\nlegend = { "@" = "hero" }\n'


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[kinds]\nhero.player = true\nlives = 3", "move it above the first [table]"),
        ("[kinds]\nhero.player = true\nrules = [{ every = 1 }]", "move it above the first [table]"),
        ('[kinds.hero]\nwin = "no hero"', "move it above the first [table]"),
        ("size = [4]\nkinds.hero.player = true", "expected a list of 2"),
        ("size = [1001, 2]\nkinds.hero.player = true", "out of range"),
        ("clock = 0\nkinds.hero.player = true", "out of range"),
        ('kinds.hero.velocity = "level + 1"', 'as in velocity.speed = "level + 1"'),
    ],
)
def test_one_message_names_the_remedy(faults, text, words):
    [message] = faults(BASE + text)
    assert words in message


@pytest.mark.parametrize("effect", ["spawn hero", "remove other"])
def test_a_start_rule_about_nobody_is_warned_of(write, effect):
    rules = f'rules = [{{ event = "start", do = "{effect}" }}]\nkinds.hero.player = true'
    [warning] = load_game(write("game.toml", BASE + rules)).warnings
    assert "name a kind" in warning.message


def test_check_says_which_game_it_has_guessed(cli, write):
    assert "(read as sokoban;" in cli("check", write("m.txt", "#####\n#@ .#\n#####")).stderr
