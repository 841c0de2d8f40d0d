import base64
import itertools
import json
import random
import zlib

import pytest

from ecs_games import Playthrough, Position
from ecs_games.board import sight
from ecs_games.board.sight import field_of_view, sees
from ecs_games.play.savegame import SaveWriter, load_save
from ecs_games.systems import render

GAME = """
clock = "turn"
levels = '''
%s
'''
legend = { "@" = "hero", "#" = "wall", "=" = "glass", "%%" = "fog", o = "orc", "$" = "coin", "." = [] }
keys = { rest = "space" }
rules = [%s]
[kinds]
hero = { look = "face", player = true, sight = 3 }
wall = { look = "wall", collider = "solid" }
glass = { look = "block", collider = "solid", transparent = true }
fog = { look = "circle", opaque = true }
orc = { look = "ghost", velocity = 0, collider = "solid", bar = 3 }
coin = { look = "star" }
"""


@pytest.fixture
def game(write):
    return lambda picture, rules="": write("dark.toml", GAME % (picture, rules))


def drawn(world):
    return {(round(s.x), s.art.shape, s.art.dim) for s in render(world).sprites()}


@pytest.mark.parametrize(
    ("row", "last"), [("@.....", 3), ("@#...", 1), ("@=...", 3), ("@.%..", 2), ("@o...", 1)]
)
def test_what_blocks_sight(game, row, last):
    assert field_of_view(Playthrough(game(row)).world, (0, 0), 3) == {(x, 0) for x in range(last + 1)}


def test_all_of_a_room_shows_from_anywhere_in_it(game):
    world = Playthrough(game("\n".join(["#######", "#@....#", "#.....#", "#.....#", "#######"]))).world
    for cell in itertools.product(range(1, 6), range(1, 4)):
        assert len(field_of_view(world, cell, 9)) == 35


@pytest.mark.slow_except("0", "1")
@pytest.mark.parametrize("seed", range(8))
def test_sight_is_symmetric_and_a_rule_sees_what_is_drawn(game, seed):
    dice = random.Random(seed)
    world = Playthrough(game("@" + "\n".join("".join(dice.choices("$$$$$$#o", k=10)) for _ in range(9)))).world
    cells = {each: world.get(each, Position).cell for each in world.every("coin|orc|wall")}
    views = {each: field_of_view(world, cells[each], 20) for each in world.every("coin|orc")}
    for one, other in itertools.product(views, cells):
        assert sees(world, one, other) == (cells[other] in views[one])
        assert other not in views or sees(world, one, other) == sees(world, other, one)


def test_what_was_seen_is_dim_as_it_was_and_without_its_movers(game):
    play = Playthrough(game("$.....@$o$", """{ action = "rest", do = "remove coin" }"""))
    assert drawn(play.world) == {
        (6, "face", False),
        (7, "star", False),
        (8, "ghost", False),
        (8, "overhead_bar", False),
    }
    before = play.snapshot()
    for action in ("left", "left", "left", "rest"):
        play.step(action)
    assert drawn(play.world) == {(3, "face", False), (7, "star", True)}
    play.restore(before)
    assert {x for x, _, _ in drawn(play.world)} == {6, 7, 8}


def test_the_map_and_the_log_are_kept_with_the_place(game):
    play = Playthrough(game("......@$", """{ action = "left", do = "log 'At {hero.x}'" }"""))
    for _ in range(4):
        play.step("left")
    packed = SaveWriter(play.game, play.levels).write(play)
    assert json.loads(zlib.decompress(base64.b64decode(packed)))["state"]
    again = load_save(packed, play.game, play.levels)
    assert (drawn(again.world), render(again.world).log) == (drawn(play.world), render(play.world).log)


def test_a_monster_wakes_when_seen(game):
    play = Playthrough(game("@....o#o", """{ who = "orc", when = "player sees self", do = "score +self.x" }"""))
    scores = [play.step("right") or play.score for _ in range(4)]
    assert scores == [0, 5, 5, 5]


def test_a_turn_costs_what_is_in_sight(game, monkeypatch):
    looked, real = [], sight._sight_blockers
    monkeypatch.setattr(sight, "_sight_blockers", lambda *where: looked.append(where) or real(*where))
    counts = []
    for side in (10, 100):
        play = Playthrough(game("\n".join(["@".ljust(side, "."), *["$" * side] * side])))
        looked.clear()
        play.step("down")
        counts.append(len(looked))
    assert counts[0] == counts[1] > 0


@pytest.mark.parametrize("observation", ["planes", "fields", "rgb"])
def test_an_agent_is_shown_nothing_that_is_unseen(game, observation):
    gym = pytest.importorskip("ecs_games.gym")
    one, other, third = (
        gym.GameEnv(game(row), observation=observation).reset(seed=0)[0] for row in ("@$#o.", "@$#.$", "@.#.$")
    )
    assert (one == other).all()
    assert (other != third).any()
