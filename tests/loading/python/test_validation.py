import json
from pathlib import Path

import pytest

HERO = 'levels = "@\\n"\nlegend."@" = "hero"\nkinds.hero.player = true\n'
HEAD = "from dataclasses import dataclass; from typing import ClassVar; from ecs_games import *; import esper\n"
HEALTH = "@component\nclass Health:\n    most: int = 5\n    hp = 3\n"
TICK = "@system()\ndef tick(world):\n    world.variables['score'] += 1\n"


@pytest.fixture
def check(write, cli):
    def check(python, toml="", **others):
        for name, text in ({"parts": python} | others).items():
            write(f"g/{name}.py", HEAD + text)
        [result] = json.loads(cli("check", write("g/game.toml", HERO + toml), "--json").stdout)
        found = result["problems"]
        check.said = " ".join(each["message"] for each in found)
        return [f"{Path(each['file']).name}:{each['line']} {each['severity']} {each['code']}" for each in found]

    return check


@pytest.mark.parametrize("decorator", ["component", "resource"])
def test_an_attribute_with_no_annotation_draws_a_warning(check, decorator):
    assert check(HEALTH.replace("component", decorator)) == ["parts.py:5 warning no-annotation"]
    assert "write hp: int = 3" in check.said


def test_constants_and_methods_draw_none(check):
    lines = ["MOST = 3", "_seen = 0", "all: ClassVar[int] = 1", "def f(self): ...", "p = property(f)"]
    assert check(HEALTH.replace("hp = 3", "\n    ".join(lines))) == []


@pytest.mark.parametrize(
    ("python", "setting"),
    [(HEALTH, "{ hp = 7 }"), *((HEALTH.replace("most: int = 5", ""), each) for each in ("{ hp = 7 }", "7"))],
)
def test_setting_it_is_an_error_at_the_python(check, python, setting):
    assert check(python, f"kinds.hero.health = {setting}") == ["parts.py:5 error no-annotation"]
    assert "game.toml:4:" in check.said


@pytest.mark.parametrize("command", ["check", "run", "play"])
def test_a_games_warning_is_shown_once_and_stops_nothing(write, cli, shown, command):
    write("g/parts.py", HEAD + HEALTH)
    write("g/game.toml", HERO.replace('"@\\n"', '["@\\n", "@ \\n"]') + "kinds.hero.health = true")
    done = cli(command, "g")
    assert (done.exit_code, done.stderr.count("parts.py:5:1: warning: hp has no annotation")) == (0, 1)


@pytest.mark.parametrize(
    ("above", "toml", "remedy"),
    [
        ("@dataclass", "kinds.hero.power_up = true", "write @component in place of @dataclass"),
        ("", "kinds.hero.power_up = true", "write @component above it"),
        ("@dataclass", "power_up = true", "write @resource in place of @dataclass"),
    ],
)
def test_a_key_that_names_a_plain_class_is_an_error_at_the_class(check, above, toml, remedy):
    python = f"{above}\nclass PowerUp:\n    n: int = 1\n"
    assert check(python) == []
    assert check(python, toml) == ["parts.py:3 error not-declared"]
    assert remedy in check.said


@pytest.mark.parametrize("name", ["parts - Copy", "parts copy 2", "parts (1)", "parts (Ann's conflicted copy)"])
def test_a_copy_of_a_file_is_an_error_even_once_they_differ(check, name):
    assert check(TICK, **{name: TICK.replace("1", "2")}) == [f"{name}.py:3 error defined-twice"]
    assert "parts.py:3" in check.said


@pytest.mark.parametrize(
    "python",
    [
        TICK,
        "@effect\ndef zap(firing): return 1",
        "@component\nclass Fuse: n: int = 1",
        "\nclass Drift(esper.Processor):\n    def process(self): return 1",
    ],
)
def test_one_name_for_two_things_is_reported(check, python):
    again = 4 + python.count("\n")
    assert check(f"{python}\n{python}") == [f"parts.py:{again} warning defined-twice"]
    assert "parts.py:3:1, and this replaces that" in check.said
    assert check(python, second=python) == ["second.py:3 error defined-twice"]
    assert check(python, second=python.replace("1", "22")) == ["second.py:3 warning defined-twice"]
    assert check(python, second="from parts import *") == []


def test_alternatives_and_a_method_may_share_a_name(check):
    branch = TICK.replace("\n", "\n    ").rstrip()
    assert check(f"class Clock:\n    def tick(self): ...\nif True:\n    {branch}\nelse:\n    {branch}") == []


@pytest.mark.parametrize("hint", ["set", "frozenset[int]", "'set[int] | None'", "dict[str, set[int]]"])
def test_a_set_draws_a_warning(check, hint):
    assert check(HEALTH.replace("hp = 3", f"seen: {hint} = state(None)")) == ["parts.py:5 warning set-order"]
    assert "sorted(" in check.said


def test_hiding_a_built_in_component_draws_a_warning(check):
    python, toml = "@component\nclass Pushable: ...", 'tags = ["ladder", "mine"]'
    assert sorted(check(python, toml)) == [
        "game.toml:4 warning hides-built-in",
        "parts.py:3 warning hides-built-in",
    ]


def test_hiding_a_setting_draws_a_warning(check):
    assert check("@resource\nclass Clock: hour: int = 0", "clock = 9") == ["parts.py:3 warning hides-built-in"]
