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
        ('size = "8x8"\nkinds.hero.player = true', "expected a list of 2"),
        ("score = 5\nkinds.hero.player = true", "under [variables]"),
        ("kinds.hero.speed = 3", "write velocity.speed"),
        ('kinds.hero.look = "ship.jpg"', "or a PNG file"),
        ('kinds.hero.look.color = "#f00"', "six hex digits"),
        ('kinds.hero.look.color = "grey"', 'did you mean "gray"?'),
        ('kinds.hero.look.shape = "yellow"', "is a colour, and not a shape"),
        ('kinds.hero.look.color = "key"', "is a shape, and this needs a colour"),
        ('kinds.hero.look = "door"', "more (see docs/reference.md)"),
    ],
)
def test_one_message_names_the_remedy(faults, text, words):
    [message] = faults(BASE + text)
    assert words in message


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        ("move left", 'write "to left"'),
        ("spawn hero random", 'write "at random"'),
        ("spawn hero at", 'nothing follows "at"'),
        ("spawn hero at 3,4", "a cell such as (3, 4)"),
        ("remove hero, score +1", "for several effects, write a list"),
        ("say Hello world", "single quotes"),
        ("wait 2s", "a number with no unit"),
        ("score++", "write +1"),
        ("score = lives => 1", "write >="),
        ("score = lives <> 1", "write !="),
        ("score = lives is 1", "write =="),
        ("score = hero touches hero", '"hero on coin"'),
        ("score = True", 'did you mean "true"?'),
        ("self.look = 1", "as in .look.shape"),
    ],
)
def test_a_habit_from_another_language_is_told_what_to_write(faults, effect, words):
    rules = f"rules = [{{ who = 'hero', every = 1, do = '{effect}' }}]\nkinds.hero.player = true"
    [message] = faults(BASE + rules)
    assert words in message


@pytest.mark.parametrize("effect", ["spawn hero", "remove other", "spawn hero at left"])
def test_a_start_rule_about_nobody_is_warned_of(write, effect):
    rules = f'rules = [{{ event = "start", do = "{effect}" }}]\nkinds.hero.player = true'
    [warning] = load_game(write("game.toml", BASE + rules)).warnings
    assert "name a kind" in warning.message


def test_a_signal_or_a_step_may_have_the_name_of_a_place(write):
    rules = 'rules = [{ every = 1, do = ["emit ahead", "run nearby"] }]\nsteps.nearby = [{ do = "score +1" }]'
    assert load_game(write("game.toml", f"{BASE}{rules}\nkinds.hero.player = true")).warnings == []


def test_check_says_which_game_it_has_guessed(cli, write):
    assert "(read as sokoban;" in cli("check", write("m.txt", "#####\n#@ .#\n#####")).stderr
