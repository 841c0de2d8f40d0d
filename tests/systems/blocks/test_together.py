"""Falling pieces, rows and matches among the other components."""

import pytest

from ecs_games import Moved, Position

GEM = {"block": True, "collider": "solid"}
PIECE = {
    "piece": "ant",
    "droppable": True,
    "collider": {"body": "sensor", "cells": "##"},
    "velocity": "down 0.001",
}
DROP = {"keys": {"drop": "x"}}
EAT = {"who": "bee", "touches": "coin", "do": ["remove other", "score +100"]}
CLEARERS = [{"matches": {"length": 3}, "variables": {"cleared": 0}}, {"rows": True, "variables": {"lines": 0}}]


@pytest.mark.parametrize("clock", ["turn", "real"])
def test_a_hard_drop_touches_all_on_its_way(sketch, clock):
    game = sketch("b../c.c/.../.c.", EAT, ant=GEM, bee=PIECE, settings=DROP, clock=clock)
    assert (game.run(press="drop"), game.play.score) == (".../..c/.../aa.", 206)


def test_a_hard_drop_through_nothing_is_one_step(sketch):
    game = sketch("b../..c/.../...", EAT, ant=GEM, bee=PIECE, settings=DROP)
    assert (game.run(press="drop"), game.count(Moved)) == (".../..c/.../aa.", 1)


def test_a_hard_drop_goes_through_a_portal(sketch):
    assert sketch("b.../O.O./....", ant=GEM, bee=PIECE, settings=DROP).run(press="drop") == "..../O.O./..aa"


def test_a_row_that_a_touching_piece_fills_is_cleared(sketch):
    game = sketch("b./c./..", EAT, ant=GEM, bee=PIECE, settings=DROP | CLEARERS[1])
    assert (game.run(4, "drop"), game.world.variables["lines"]) == ("../../..", 1)


def test_a_solid_makes_room_for_the_blocks_of_a_piece(sketch):
    game = sketch("b.$", ant=GEM, bee=PIECE, settings=DROP)
    game.one("crate", Position).x = 1
    assert game.run(press="drop") == "aa$"


@pytest.mark.parametrize("clearer", CLEARERS)
@pytest.mark.parametrize("clock", ["turn", "real"])
def test_blocks_that_fall_into_line_clear_with_no_piece(sketch, clearer, clock):
    assert (
        sketch("a../.../.aa", ant=GEM | {"falls": 30}, settings=clearer, clock=clock).run(40) == ".../.../..."
    )


@pytest.mark.parametrize("clearer", CLEARERS)
@pytest.mark.parametrize("effect", ["spawn ant at coin", "become ant coin"])
def test_blocks_that_a_rule_lines_up_clear(sketch, clearer, effect):
    assert "a" not in sketch("caa", {"after": 3, "do": effect}, ant=GEM, settings=clearer).run(8)


@pytest.mark.parametrize("clearer", CLEARERS)
def test_blocks_that_are_pushed_into_line_clear(sketch, clearer):
    game = sketch("@../a../.aa", hero={"pusher": 1}, ant=GEM | {"pushable": True}, settings=clearer)
    assert game.run(5, "down") == ".../@../..."


def test_a_line_clears_once_the_last_falling_block_is_removed(sketch):
    rules = [{"after": 1, "do": "spawn ant at coin"}, {"after": 3, "do": "remove bee"}]
    game = sketch("b../.../caa", *rules, ant=GEM, bee=GEM | {"falls": 0.1}, settings=CLEARERS[0])
    assert game.run(8) == ".../.../c.."
