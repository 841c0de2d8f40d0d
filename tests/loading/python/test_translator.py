import inspect
import pickle
import textwrap
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path

import pytest

from ecs_games import (
    AI,
    LEFT,
    Change,
    Collider,
    Extends,
    Game,
    Kind,
    LoadError,
    Look,
    Player,
    Playthrough,
    Velocity,
    Without,
    component,
    load_game,
    resource,
    state,
)
from ecs_games.components import Bar, Hud, Hunter, Looks, Pace, Speeds
from ecs_games.components.description import settings_of
from ecs_games.core.pack import STANDARD
from ecs_games.loading.language.settings import STRUCTURES, Settings
from ecs_games.play.savegame import SaveWriter, load_save
from ecs_games.scene.frame import draw_frame
from ecs_games.scene.poses import look_of


class Metal(Enum):
    GOLD = 1


@component
class Coin:
    worth: int = 5
    metal: Metal | None = None
    notes: dict[tuple[int, int], int | None] = field(default_factory=dict)
    anything: object = None
    spent: int = state(0)


@component
class Key:
    pass


@resource
class Prize:
    points: int = 1


@dataclass
class Plain:
    pass


def played(*commands, **settings):
    play = Playthrough(Game("g", clock="turn", **settings))
    for each in commands:
        play.step(*each.split())
    return play


@pytest.mark.parametrize(
    ("argument", "words"),
    [
        ('legend={"#": [Collider(),\nLook("wal")]}', 'did you mean "wall"'),
        ('kinds={"a": [Look("box",\n"yelow")]}', 'did you mean "yellow"'),
        ('kinds={"a": [AI(\n"chace")]}', 'did you mean "chase"'),
        ('kinds={"a": [AI(\nof="playr")]}', 'did you mean "player"'),
        ('kinds={"a": [AI(\nof=Prize)]}', "Prize is a resource"),
        ('kinds={"a": [Collider(admits=(Key,\n"kee"))]}', 'did you mean "key"'),
        ('kinds={"a": [Velocity(\nspeed=-1)]}', "out of range"),
        ('kinds={"a": [Looks({Key:\nLook("str")})]}', 'did you mean "star"'),
        ('kinds={"a": [Coin(\n2.5)]}', "a whole number"),
        ('kinds={"a": [Look(),\nLook("star")]}', "Look is here twice"),
        ('kinds={"a": [Look(),\nPlayer]}', "write Player()"),
        ('kinds={"a": [Look(),\n42]}', "42 is not a component"),
        ('kinds={"a": [Look(),\nNone]}', "None is not a component"),
        ('kinds={"a": [Look(),\nPosition()]}', "has no position"),
        ('kinds={"a": [Look(),\nPrize()]}', "move it to parts"),
        ('kinds={"bat": [], "a": [\n"bat"]}', 'write Extends("bat")'),
        ('kinds={"bat": [], "a": [\nExtends("batt")]}', 'did you mean "bat"'),
        ('kinds={"a": [Change(Look,\ncolour="red")]}', 'did you mean "color"'),
        ('kinds={"a": [Change(Look,\ncolor="rde")]}', 'did you mean "red"'),
        ("kinds={\nCoin: []}", "in quotes"),
        ('kinds={"a": []}, legend={"a":\n["a", Look()]}', "mixes kinds with components"),
        ('legend={\n"ab": [Look()]}', "not one character"),
        ("variables={\nCoin: 1}", "in quotes"),
        ('kinds={"a": {"look":\nCoin()}}', "expected a Look, not a Coin"),
        ("\nlifes=3", 'did you mean "lives"'),
        ('clock=\n"turns"', 'did you mean "turn"'),
        ('keys={"fire":\n"spcae"}', 'did you mean "space"'),
        ('hud=Hud((\n"scroe",))', 'did you mean "score"'),
        ("hud=\nLook()", "expected a Hud, not a Look"),
        ("win=\nlambda: True", "wrong parameters"),
        ("win=\nCoin", "not the class Coin"),
        ('kinds={"a": [Hunter(aim=\nlambda world: (0, 0))]}', "world, ghost, prey"),
        ("parts=[Prize(),\n42]", "42 cannot be part"),
        ("parts=[Prize(),\nPrize(2)]", "prize is set twice"),
        ('parts=[Prize(\n"many")]', "a whole number"),
        ("parts=[\nCoin()]", "put it in a kind"),
        ("parts=[\nlambda: None]", "wrong parameters"),
        ('legend={"@": []}, levels="""\n@?\n"""', '"?"'),
    ],
)
def test_a_mistake_is_refused_at_its_own_line(write, argument, words):
    path = write("mistake.py", f'from ecs_games import *\nGame("g",\n{argument}).levels\n')
    with pytest.raises(LoadError) as caught:
        exec(compile(path.read_text("utf-8"), str(path.resolve()), "exec"), globals() | {})
    [problem] = caught.value.problems
    assert words in problem.message
    assert (Path(problem.spot.file).name, problem.spot.line) == ("mistake.py", 4)


@pytest.mark.parametrize("settings", [{"parts": [Plain()]}, {"parts": [Plain]}, {"legend": {"a": [Plain()]}}])
def test_an_undeclared_class_is_refused(settings):
    with pytest.raises(LoadError, match="in place of @dataclass"):
        Game("g", **settings)


def test_every_setting_is_a_keyword():
    keywords = inspect.signature(Game).parameters.keys()
    assert {*settings_of(Settings), *STRUCTURES, *STANDARD.resources} - keywords == set()


def test_a_games_own_data_arrives_as_it_was_given():
    coin = Coin(2**70, Metal.GOLD, {(1, 2): None}, ({1: len}, Look()), spent=3)
    assert played(levels="$\n", legend={"$": [coin]}).world.query(Coin) == [(1, coin)]


def test_a_whole_number_stays_one_since_digests_tell_it_from_a_float():
    [(_, velocity)] = played(levels="a\n", legend={"a": [Velocity(speed=1)]}).world.query(Velocity)
    assert type(velocity.speed) is int


def test_a_footprint_may_be_drawn_as_in_a_file():
    [(_, collider)] = played(levels="a \n", legend={"a": [Collider(cells="##")]}).world.query(Collider)
    assert collider.cells == ((0, 0), (1, 0))


def test_a_change_sets_only_its_own_fields():
    kinds = {
        "bat": [Look("ghost", "red", 2), Collider(), Coin(7, spent=1), Velocity(speed=1)],
        "pale": [Extends("bat"), Change(Look, color="white"), Without(Collider), Change(Coin, 8)],
    }
    legend = {"p": "pale", "<": [Extends("bat"), Change(Velocity, LEFT)]}
    world = played(levels="p<\n", kinds=kinds, legend=legend).world
    assert (world.get(1, Look), world.has(1, Collider)) == (Look("ghost", "white", 2), False)
    assert world.get(1, Coin) == Coin(8, spent=1)
    assert (world.get(2, Kind).name, world.get(2, Velocity)) == ("bat", Velocity(LEFT, 1))


def test_kinds_made_by_the_legend_hide_no_component():
    legend = {"a": [Coin()], "b": [Coin(9)], "#": [Look("wall"), Collider()], "s": [[Look()], [Key()]]}
    world = played(levels="ab#s\n", legend=legend).world
    assert [kind.name for _, kind in world.query(Kind)] == ["Coin", "Coin2", "Wall", "Block", "Key"]
    assert world.count("coin") == world.count(Coin) == 2


def test_a_class_means_the_component_though_a_kind_has_its_name():
    kinds = {"coin": [Look()], "gem": [Coin()], "thief": [AI("chase", of=Coin), Velocity(speed=1)]}
    play = played("", levels="c t  g\n", kinds=kinds, legend={"c": "coin", "t": "thief", "g": "gem"})
    assert play.world.cell_of(2) == (3, 0)


@pytest.mark.parametrize(("extra", "x"), [([Key()], 2), ([Coin()], 0)])
def test_a_door_admits_a_class(extra, x):
    legend = {"@": [Player(), *extra], "-": [Collider(admits=(Key,))], ".": []}
    assert played("right", "right", levels="@-.\n", legend=legend).world.cell_of(1) == (x, 0)


def test_a_shortest_route_goes_through_a_door_that_admits_one_of_some_classes():
    thief = [AI("chase", (Coin, "player"), "shortest"), Velocity(speed=1), Key()]
    legend = {"t": thief, "-": [Collider(admits=(Key,))], "$": [Coin()]}
    assert played("", "", levels="t-$\n", legend=legend).world.cell_of(1) == (2, 0)


def test_speeds_and_pace_go_by_classes():
    legend = {"a": [Speeds(1, when={Key: 50}), Key()], "b": [Pace(4, -1, per=Key)]}
    world = played("", levels="ab\n", legend=legend).world
    assert [velocity.speed for _, velocity in world.query(Velocity)] == [0.5, pytest.approx(1 / 3)]


def test_a_rule_takes_classes_and_functions():
    def is_rich(world, hero, coin):
        return world.get(coin, Coin).worth > 5

    rules = [{"who": Player, "touches": Coin, "if": is_rich, "do": "score +1"}]
    legend = {"@": [Player()], "a": [Coin(1)], "b": [Coin(9)]}
    assert played("right", "right", levels="@ab\n", legend=legend, rules=rules).score == 1


def test_looks_and_the_hud_take_classes_and_functions():
    def wealth(world):
        return sum(coin.worth for _, coin in world.query(Coin))

    looks = Looks({Key: Look("key"), lambda world, entity: world.get(entity, Coin).worth > 5: Look("star")})
    legend = {
        "a": [Coin(1), Look(), looks],
        "b": [Coin(9), Look(), looks],
        "c": [Key(), Coin(0), Look(), looks],
    }
    hud = Hud((wealth, Coin), bars={"rich": Bar(wealth, 20)})
    world = played(levels="abc\n", legend=legend, hud=hud).world
    assert [look_of(world, entity)[0].shape for entity in (1, 2, 3)] == ["block", "star", "key"]
    shown = [(gauge.label, gauge.text) for gauge in draw_frame(world).gauges]
    assert shown == [("RICH", "10/20"), ("WEALTH", "10"), ("COIN", "3")]


def test_functions_are_the_games_own_parts_and_are_saved_by_name():
    legend = {"@": [Player()], "g": [Hunter(aim=lambda world, ghost, prey: (7, 7)), Collider(admits=(Key,))]}
    play = played("", levels="@ g\n", legend=legend, lose=[lambda world: world.tick > 1, "score > 5"])
    assert play.world.get(2, AI).target == (7, 7)
    own = [part.sort for parts in play.world.pack.parts.values() for part in parts if not part.built_in]
    assert sorted(own) == ["aim", "condition"]
    loaded = load_save(SaveWriter(play.game, play.levels).write(play), play.game, play.levels)
    loaded.step(), loaded.step()
    assert loaded.status == "lost"


def test_a_game_with_a_lambda_can_be_pickled_by_its_file(write):
    source = """
        from ecs_games import *
        game = Game("g", size=[2, 2], win=lambda world: world.tick > 0, legend={"a": [Look()]})
    """
    play = pickle.loads(pickle.dumps(Playthrough(load_game(write("g.py", textwrap.dedent(source))))))
    play.step(), play.step()
    assert play.status == "won"


def test_a_games_own_resource_is_a_keyword_too():
    assert played(size=[1, 1], parts=[Prize], prize=9).world.resource(Prize).points == 9
