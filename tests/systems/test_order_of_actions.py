"""Actions in one tick count in the order pressed."""

import pytest

from ecs_games import Position

KEYS = {"keys": {"fire": "space", "double": "x"}}


@pytest.mark.parametrize(("presses", "after"), [("fire right", "c@"), ("right fire", ".@")])
@pytest.mark.parametrize("by_rule", [True, False])
def test_a_shot_and_a_step(any_way, presses, after, by_rule):
    rules = [{"who": "hero", "action": "fire", "do": "spawn coin"}] * by_rule
    game = any_way("@.", *rules, hero={} if by_rule else {"shooter": "coin"}, settings=KEYS)
    assert (game.run(press=presses), game.world.count("coin")) == (after, 1)


@pytest.mark.parametrize(("presses", "score"), [("fire double", 2), ("double fire", 1), ("fire fire", 2)])
def test_two_rules(sketch, presses, score):
    game = sketch(
        "@", {"action": "fire", "do": "score +1"}, {"action": "double", "do": "score *2"}, settings=KEYS
    )
    game.run(press=presses)
    assert game.play.score == score


def test_two_steps_are_taken_one_after_the_other(hurried):
    game = hurried("@#/..")
    assert [game.run(press="down right"), game.run()] == [".#/@.", ".#/.@"]


@pytest.mark.parametrize(
    ("presses", "columns"),
    [
        ("drop rotate", {3, 4, 5, 6}),
        ("rotate drop", {5}),
        ("drop left", {3, 4, 5, 6}),
        ("left drop", {2, 3, 4, 5}),
    ],
)
def test_a_piece(play, presses, columns):
    game = play("tetris", '+++\ndealer.first = ["I", "O"]\n+++\n..........')
    game.press(*presses.split())
    game.tick(4)
    assert {game.world.get(block, Position).x for block in game.world.every("block")} == columns


def test_two_presses_ahead_of_a_step_both_count_before_it(sketch):
    rules = [{"who": "hero", "action": "fire", "do": "spawn coin"}, {"action": "double", "do": "score *2"}]
    assert sketch("@.", *rules, settings=KEYS).run(press="double fire right") == "c@"


def test_with_no_direction_pressed_actions_count_after_things_have_moved(sketch):
    rule = {"who": "ant", "action": "fire", "do": "spawn coin"}
    assert sketch("a.", rule, ant={"velocity": "right 1"}, settings=KEYS).run(press="fire double") == ".a"
