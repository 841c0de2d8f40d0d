"""Each edit to a game changes only the fingerprints that it should."""

from dataclasses import dataclass, field
from pathlib import Path

import pytest

from ecs_games import load_game
from ecs_games.play.fingerprints import Fingerprints, _describe

FILES = {
    "game.toml": """
        title = "Keys"
        clock = "turn"
        levels = "*.txt"
        lives = 2
        variables = { gold = 1, gems = 2 }
        components = { health = { hp = 5 } }
        legend = { "@" = "hero", k = "key", K = { kind = "key", look = "ring", health = 1 } }
        kinds.thing = {}
        kinds.hero = { look = "face", player = true, health = {} }
        kinds.key = { look = "star", health.hp = "level + 1" }
        rules = [{ who = "hero", touches = "key", do = ["say 'GOT IT'", "score +10"] }]
        edges = "block"
        """,
    "1-hall.txt": "@ k\n",
    "2-yard.txt": "@  K\n",
}
PYTHON = '''
from ecs_games import Phase, component, system

@component
class Fuel:
    litres: int = 3

@system(Phase.RULES)
def burn(world):
    """Burn it."""
    for _ in range(2):
        world.count(Fuel)
'''


def fingerprints():
    game = load_game("./g")
    prints = Fingerprints(game, game.levels)
    return {"text": prints.text, "python": prints.python} | prints.of_level(1)


@pytest.fixture
def changed_by(write):
    def changed_by(file, old, new):
        for name, text in FILES.items():
            write(f"g/{name}", text)
        if file == "fuel.py":
            write("g/fuel.py", PYTHON)
        before, text = fingerprints(), Path("g", file).read_text()
        assert old in text
        write(f"g/{file}", text.replace(old, new, 1))
        after = fingerprints()
        assert after.pop("text") != before["text"]
        return " ".join(name for name in after if after[name] != before[name])

    return changed_by


@pytest.mark.parametrize(
    ("old", "new", "changed"),
    [
        ("clock", "# A comment, which moves every rule down.\nclock", ""),
        ('"Keys"', '"Locks"', ""),
        ("GOT IT", "WELL DONE", ""),
        ("gold = 1, gems = 2", "gems = 2, gold = 1", ""),
        ('"face"', '"ghost"', "art"),
        ('"ring"', '"ghost"', "art"),
        ("lives = 2", "lives = 3", "rules"),
        ("+10", "+11", "rules"),
        ("score +10", "remove other", "rules"),
        ("say 'GOT IT'", "say '{lives} LEFT'", ""),
        ('who = "hero"', 'who = "key"', "rules"),
        ("hp = 5", "hp = 6", "rules"),
        ("health = 1", "health = 2", "rules"),
        ("level + 1", "level + 2", "rules"),
        ("player = true", 'player = true, extends = "thing"', "rules"),
        ('"block"', '"wrap"', "rules"),
    ],
)
def test_an_edit_to_the_game_file(changed_by, old, new, changed):
    assert changed_by("game.toml", old, new) == changed


@pytest.mark.parametrize(
    ("file", "old", "new", "changed"),
    [
        ("1-hall.txt", "@ k", "@k ", "layout"),
        ("1-hall.txt", "@", "; A title\n@", ""),
        ("1-hall.txt", "@", "+++\nlives = 9\n+++\n@", "rules"),
        ("2-yard.txt", "@", "@k", ""),
        ("fuel.py", "Burn it.", "Use it up.", ""),
        ("fuel.py", "        world", '        "A note."  # And a comment.\n        world', ""),
        ("fuel.py", "litres: int = 3", "litres: int = 4", "python"),
        ("fuel.py", "range(2)", "range(3)", "python"),
        ("fuel.py", "count(Fuel)", "every(Fuel)", "python"),
    ],
)
def test_an_edit_to_a_level_or_to_python(changed_by, file, old, new, changed):
    assert changed_by(file, old, new) == changed


def test_a_field_that_a_later_release_adds_changes_no_fingerprint():
    @dataclass
    class Part:
        size: int = 1

    Part.__module__ = "ecs_games.components.parts"
    before = [_describe(Part(size)) for size in (1, 2)]

    @dataclass
    class Part:
        size: int = 1
        added: int = 0
        cache: object = field(default=None, compare=False)

    Part.__module__ = "ecs_games.components.parts"
    assert [_describe(Part(size, cache=size)) for size in (1, 2)] == before
    assert len({*before, _describe(Part(added=1))}) == 3


def test_a_game_has_python_if_a_file_of_it_is_beside_the_game_file(write):
    path = write("g/game.toml", "size = [1, 1]")
    assert not Fingerprints(load_game(path), []).has_python
    write("g/fuel.py", PYTHON)
    assert Fingerprints(load_game(path), []).has_python


def test_a_level_has_the_rules_that_it_is_tuned_to(write):
    def rules(second):
        text = f'size = [1, 1]\nafter_win = "loop"\ntuning.start = {{ 1 = 1, 2 = {second} }}\nlives = "$start"'
        game = load_game(write("game.toml", text))
        return [Fingerprints(game, game.levels).of_level(number)["rules"] for number in (1, 2)]

    assert [before == after for before, after in zip(rules(2), rules(3), strict=True)] == [True, False]
