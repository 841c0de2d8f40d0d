"""`check` points at a rule that cannot do what it says, and following its remedy satisfies it."""

from pathlib import Path

import pytest

from ecs_games import Game, load_game, system
from ecs_games.loading.checking.rules import rule_warnings
from ecs_games.loading.finding import shipped_games

ROOT = Path(__file__).parents[2]
KINDS = {
    "wall": {"collider": "solid"},
    "crate": {"collider": "solid", "pushable": True},
    "door": {"collider": {"admits": "hero"}},
    "hero": {"player": True, "pusher": 1},
    "tower": {"look": "arrow"},
    "creep": {"health": True, "velocity": "left"},
    "boss": {"extends": "creep", "armour": True},
    "dart": {"body": {"launch": 9}},
    "flame": {"lifetime": 1},
    "vest": {"health": 9},
    "unused": {"look": "star"},
}
LEGEND = {"#": "wall", "$": "crate", "D": "door", "@": "hero", "T": "tower", "c": "creep", "B": "boss"}


def warnings_for(*rules, **settings):
    usual = {"levels": "#@$D T\n c  B \n", "legend": LEGEND, "kinds": KINDS, "variables": {"v": 0}}
    usual |= {"components": {"health": {"hp": 3}, "armour": {"plates": 1}}, "keys": {"fire": "space"}}
    game = Game("g", rules=rules, **usual | settings)
    return [each.message for each in rule_warnings(game, game.levels)]


def each(who="tower", do="v +1", **keys):
    return {"who": who, "every": 1, "do": do} | {key.rstrip("_"): value for key, value in keys.items()}


def meets(who, trigger, other, do="v +1", **keys):
    return {"who": who, trigger: other, "do": do} | keys


def fits(pattern, **keys):
    return {"match": pattern, "do": "v +1"} | keys


# What is wrong, what is said of it, and the same once mended.
CASES = [
    ([each(if_="self.hp <= 0")], "no tower has hp", [each("creep", if_="self.hp <= 0")]),
    ([each(do="self.hp -1")], "changes nothing", [each(do=["give vest", "self.hp -1"])]),
    (
        [each(do="self.hp -1"), each("hero", "give vest")],
        "no tower has hp",
        [each(do=["become creep", "self.hp -1"])],
    ),
    (
        [meets("creep", "touches", "tower", "other.hp -1")],
        "no tower has hp",
        [meets("creep", "touches", "anything", "other.hp -1")],
    ),
    ([each(do="say '{hero.hp}'")], "no hero has hp", [each(do="say '{creep.plates}'")]),
    ([each(if_="count(tower if hp > 0)")], "no tower has hp", [each(if_="count(health if hp > 0)")]),
    ([fits("a:empty", **{"if": "a.hp"})], "a cell has no hp", [fits("a:empty", **{"if": "a.x"})]),
    (
        [each(do=["spawn dart", "launch 5 toward creep"])],
        '"spawn it:dart"',
        [each(do=["spawn it:dart", "launch 5 toward creep it"])],
    ),
    ([each(do="grow")], "no tower has trail", [each("creep", "stall 1")]),
    ([each(do="spawn flame heading ahead")], "heading does nothing", [each(do="spawn dart heading ahead")]),
    (
        [meets("hero", "touches", "tower", "go other")],
        "no tower has leads",
        [meets("hero", "touches", "tower", "go next")],
    ),
    ([meets("hero", "touches", "wall")], "write bumps", [meets("hero", "bumps", "wall")]),
    ([meets("hero", "touches", "crate")], "crate is solid", [meets("crate", "touches", "tower")]),
    ([meets("wall", "touches", "creep")], "swap the two", [meets("creep", "bumps", "wall")]),
    ([meets("hero", "on", "wall")], "wall is solid", [meets("hero", "on", "door")]),
    (
        [each(do="spawn dart"), meets("dart", "touches", "wall")],
        "wall is solid",
        [each(do="spawn flame at around"), meets("flame", "touches", "wall")],
    ),
    ([meets("hero", "bumps", "creep")], "write touches", [meets("hero", "touches", "creep")]),
    (
        [{"when": "no dart", "do": "spawn dart at tower"}],
        "true as the level begins",
        [{"every": 0, "if": "no dart", "do": "spawn dart at tower"}],
    ),
    (
        [{"when": "v == 0", "do": "shake"}],
        "true as the level",
        [{"when": "v == 0", "do": "shake"}, {"event": "start", "do": "shake"}],
    ),
    (
        [{"who": "creep", "when": "self.hp > 0", "do": "shake"}],
        "true as the",
        [{"who": "hero", "when": "self is not falling", "do": "shake"}],
    ),
    (
        [meets("creep", "touches", "tower", "remove"), meets("boss", "touches", "tower")],
        "comes first",
        [meets("boss", "touches", "tower"), meets("creep", "touches", "tower", "remove")],
    ),
    (
        [meets("hero", "touches", "creep", "remove other"), meets("creep", "touches", "hero")],
        "comes first",
        [meets("hero", "touches", "creep", "remove other", chance=0.5), meets("creep", "touches", "hero")],
    ),
    (
        [meets("hero", "touches", "creep", "respawn"), meets("hero", "touches", "creep")],
        "comes first",
        [meets("hero", "touches", "boss", "respawn"), meets("hero", "touches", "creep")],
    ),
    (
        [{"action": "fire", "do": "cancel"}, {"action": "fire", "do": "v +1"}],
        "comes first",
        [{"action": "fire", "if": "v", "do": "cancel"}, {"action": "fire", "do": "v +1"}],
    ),
    (
        [meets("player", "touches", "creep", "remove other"), meets("hero", "touches", "creep")],
        "comes first",
        [meets("armour", "touches", "hero", "remove other"), meets("creep", "touches", "hero")],
    ),
    (
        [{"action": "any_way", "do": "cancel"}, {"action": "up", "do": "v +1"}],
        "comes first",
        [{"action": "any_way", "do": "cancel"}, {"action": "fire", "do": "v +1"}],
    ),
    ([meets("wall", "bumps", "dart")], "no dart is solid", [meets("crate", "bumps", "dart")]),
    ([each(do="become creep"), each()], "comes first", [each("creep", "become boss"), each("creep")]),
    (
        [each(do="v - 3 - 2")],
        '"v -(3 - 2)"; write that, or else "v = v - 3 - 2"',
        [each(do=["v -(3 - 2)", "v = v - 3 - 2"])],
    ),
    (
        [each("creep", "self.hp *3 / 2")],
        "read as",
        [each("creep", ["self.hp -2 * -level", "v +3 - 2", "v -= 3 - 2"])],
    ),
    ([fits("creep:tower")], "one entity, and not the kind", [fits("a:tower")]),
    ([fits("boss no creep")], "always has creep", [fits("creep no boss")]),
    ([fits("tower empty")], "is not empty", [fits("tower | empty")]),
    ([fits("unused")], "never any unused", [fits("unused"), each(do="spawn unused")]),
    ([fits("any | edge | any")], "cannot lie among", [fits("edge | any | any | edge", way="down")]),
    ([fits("any | any | any", way="down")], "needs 1 by 3", [fits("any | any | any")]),
    ([each(if_="matches(any / any / any)")], "needs 1 by 3", [each(if_="matches(any / any)")]),
    ([fits("a:empty | like a")], "only a cell", [fits("a:creep | like a")]),
]


@pytest.mark.parametrize(("wrong", "message", "mended"), CASES)
def test_a_rule_that_cannot_work_is_named(wrong, message, mended):
    [found] = warnings_for(*wrong)
    assert message in found
    assert warnings_for(*mended) == []


@pytest.mark.parametrize(
    ("settings", "wrong", "message", "mended"),
    [
        ({"variables": {"hp": 7}}, "count(creep if hp == 3)", "creep.hp", "count(creep if creep.hp == 3)"),
        ({"variables": {"creep": 7}}, "creep > 1", "count(creep)", "count(creep) > 1"),
        ({"edges": "wrap"}, "matches(creep | edge)", "no edge", "matches(a:creep if a.x == 0)"),
        ({"components": {"health": {"hp": 3}, "armour": {"hp": 1}}}, "boss.hp", ".health.hp", "boss.health.hp"),
        ({}, "tower.hp > 0", "no tower has hp", "creep.hp > 0"),
    ],
)
def test_lose_is_checked_too(settings, wrong, message, mended):
    [found] = warnings_for(lose=wrong, **settings)
    assert message in found
    assert warnings_for(lose=mended, **settings) == []


def test_a_shape_does_not_make_the_kind_of_its_name():
    assert "never any arrow" in warnings_for(fits("arrow"), kinds=KINDS | {"arrow": {"look": "dot"}})[0]


def test_a_step_is_checked_for_those_who_run_it():
    steps = {"hurt": [{"do": "self.hp -1"}]}
    assert "no tower has hp" in warnings_for(each(do="run hurt"), steps=steps)[0]
    assert warnings_for(each(do=["run hurt", "run hurt creep"]), steps=steps) == []


def test_a_floor_that_is_not_ground_leaves_nothing_empty():
    def found(**floor):
        legend = {".": "board", "c": ["board", "creep"]}
        return warnings_for(
            fits("creep | empty"),
            levels="c.\n",
            legend=legend,
            kinds=KINDS | {"board": {"look": "block"} | floor},
        )

    assert ("give it ground = true" in found()[0], found(ground=True)) == (True, [])


def test_a_system_may_give_what_no_kind_has():
    assert warnings_for(each(do="launch 5"), parts=[system()(lambda world: None)]) == []


@pytest.mark.slow_except("2048", "snake", "crossing")
@pytest.mark.parametrize(
    "name",
    [*shipped_games(), *(each.parent for each in sorted(ROOT.glob("examples/*/game.toml")))],
    ids=lambda name: Path(name).name,
)
def test_no_shipped_game_or_example_gets_a_false_alarm(name):
    game = load_game(name)
    assert list(map(str, rule_warnings(game, game.examine_all(checks=False)[0]))) == []
