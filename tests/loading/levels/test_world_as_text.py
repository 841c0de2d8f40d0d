import pytest

from ecs_games import Game, Kind, Look, Playthrough
from ecs_games.components import Collider, Ground
from ecs_games.testing import picture


def test_ground_lies_under_all_else(world_from):
    world = world_from("t.", kinds={"t": [Look()], ".": [Look(), Collider(), Ground()]})
    world.place(world.get(world.at(1, 0)[0], Kind).name, 0, 0)
    assert picture(world) == "t."


def board_of(levels, legend, *rules):
    kinds = {"cell": {"look": "slab", "digit": True}, "coin": {"look": "dot"}}
    settings = {"components": {"digit": {"n": 0}}, "tags": ["lit"], "clock": "turn", "rules": rules}
    play = Playthrough(Game("board", levels=levels + "\n", legend=legend, kinds=kinds, **settings))
    play.step("up")
    return picture(play.world)


@pytest.mark.parametrize(
    "other",
    [
        {"kind": "cell", "digit": 2},
        {"kind": "cell", "digit": "roll(1)"},
        {"kind": "cell", "digit": False},
        {"kind": "cell", "lit": True},
        {"kind": "cell", "look": "red"},
        ["cell", "cell"],
    ],
)
def test_characters_of_one_kind_are_told_apart(other):
    assert board_of("abba", {"a": "cell", "b": other}) == "abba"


def test_the_lower_of_a_stack_counts_too():
    legend = {str(n): [{"kind": "cell", "digit": n}, "coin"] for n in (1, 2)}
    assert board_of("21", legend) == "21"


def test_the_order_of_a_stack_counts_too():
    assert board_of("abba", {"a": ["cell", "coin"], "b": ["coin", "cell"]}) == "abba"


def test_the_character_follows_the_state():
    legend = {str(n): {"kind": "cell", "digit": n} for n in (1, 2, 3)}
    assert board_of("121", legend, {"who": "cell", "action": "up", "do": "self.n +1"}) == "232"
