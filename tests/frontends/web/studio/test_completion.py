import json

import pytest

from ecs_games import load_game
from ecs_games.frontends.web.export.studio.sources import source
from ecs_games.frontends.web.studio.completion import Completer


@pytest.fixture(scope="module")
def suggest(gathered):
    completer, game = Completer(json.loads(gathered["vocabulary.json"])), load_game(source("examples/bombs"))
    return lambda before, file="game.toml": {it.name: it.about for it in completer.suggest(file, before, game)}


@pytest.mark.parametrize(
    ("before", "fits", "does_not"),
    [
        ("cl", "clock", "collider"),
        ('clock = "t', "turn", "wall"),
        ('[kinds]\nbat = { look = "ghost red", co', "collider", "clock"),
        ("[kinds.bat]\nplayer = true\nfu", "fuse", "clock"),
        ("kinds.bat.ai = { m", "mode", "collider"),
        ('[kinds]\nbat = { ai = "', "chase", "ghost"),
        ('[kinds]\nbat = { look = "gh', "ghost", "chase"),
        ('[kinds]\nbat = { look = "ghost pu', "purple", "ghost"),
        ('legend = { "#" = "wall", "[" = "cr', "crate", "collider"),
        ('rules = [\n  # a "comment\n  { who = "a", do = ["b", "c"] },\n  { to', "touches", "clock"),
        ('[[rules]]\nwho = "mi', "miner", "remove"),
        ('rules = [{ do = ["score +1", "re', "remove", "miner"),
        ('rules = [{ do = "sound ', "boom", "miner"),
        ('rules = [{ do = "spawn b', "bomb", "boom"),
        ('levels = """\n#@"#\n"""\nli', "lives", "wall"),
    ],
)
def test_names_fit_where_the_cursor_is(suggest, before, fits, does_not):
    assert (fits in suggest(before), does_not in suggest(before)) == (True, False)


@pytest.mark.parametrize("before", ["# li", 'title = "wa', 'levels = """\n#wa', "lives = t"])
def test_nothing_is_offered_in_prose_or_a_picture(suggest, before):
    assert suggest(before) == {}


def test_only_a_levels_front_matter_has_names(suggest):
    assert "lives" in suggest("+++\nli", "a.txt")
    assert suggest("+++\n+++\n#li", "a.txt") == suggest("#o", "a.txt") == {}


def test_python_has_the_worlds_members_and_the_effects(suggest):
    assert suggest("    world.qu", "a.py")["query"].startswith("`query(")
    assert "sound" in suggest("effects.s", "a.py")
    assert "Velocity" in suggest("for _ in world.query(Ve", "a.py")
    assert "miner" in suggest('world.every("mi', "a.py")


def test_the_docs_are_the_references(suggest):
    reference = source("docs/reference.md").read_text("utf-8")
    for before, name in (
        ("kinds.a.", "collider"),
        ("kinds.a.ai.", "mode"),
        ("", "clock"),
        ("rules = [{", "bumps"),
    ):
        assert len(suggest(before)[name]) > 10
        assert suggest(before)[name] in reference
