import pytest

from ecs_games import Blocked, Game, LoadError, Position
from ecs_games.components import Trail
from ecs_games.systems import follow_trails, movement
from ecs_games.testing import make_world, picture


def test_a_coil_is_traced_from_behind_the_head(world_from):
    world = world_from("oo>\noo \noo ", "snake")
    [(_, trail)] = world.query(Trail)
    cells = [world.get(segment, Position).cell for segment in trail.segments]
    assert (cells[0], len(set(cells))) == ((1, 0), 6)


def test_a_loose_segment_is_an_error_at_its_cell(world_from):
    with pytest.raises(LoadError, match="1:5: error: this segment is not joined"):
        world_from("o>  o#", "snake")


def test_a_step_moves_only_the_tail(world_from):
    world = world_from("ooooooo> *", "snake")
    changed, entities = world.entities.watch(), world.entities()
    changed.take()
    world.run(movement, follow_trails, ticks=12)
    assert picture(world) == " ooooooo>*"
    assert (len(changed.take()), world.entities()) == (2, entities)


def test_an_endless_trail_is_left_behind(ruled):
    game = ruled("b...", kinds={"bat": {"velocity": "right 1", "trail": {"kind": "wall", "endless": True}}})
    game.world.run(movement, follow_trails, ticks=3)
    assert game.picture == "###b"


@pytest.mark.parametrize(
    ("before", "after", "bumps"), [("> \n^ ", "#>\n^", 1), ("v \n> ", "v\n#>", 1), ("><", "<>", 2)]
)
def test_nobody_slips_through_a_trail_as_it_is_laid(before, after, bumps):
    ways = {">": "right", "<": "left", "^": "up", "v": "down"}
    kinds = {
        f"to_{way}": {"velocity": f"{way} 1", "trail": {"kind": "wall", "endless": True}}
        for way in ways.values()
    }
    kinds |= {"wall": {"collider": "solid"}}
    legend = {char: f"to_{way}" for char, way in ways.items()} | {"#": "wall"}
    world = make_world(before, Game("cycles", clock="turn", legend=legend, kinds=kinds))
    world.run(movement, follow_trails)
    assert (picture(world), len(world.events(Blocked))) == (after, bumps)


SEGMENT = {"collider": "solid"}


@pytest.mark.parametrize("speed", [1, 2, 4])
@pytest.mark.parametrize(("growth", "bumps"), [(3, 0), (4, 1)])
def test_a_head_meets_its_own_body_at_any_speed_but_may_chase_its_tail(hurried, speed, growth, bumps):
    ant = {"velocity": f"right {speed}", "trail": f"bee {growth}"}
    game = hurried("a...", ant=ant, bee=SEGMENT, settings={"edges": "wrap"})
    game.run(4 // speed)
    assert game.count(Blocked) == bumps


@pytest.mark.parametrize("speed", [1, 4])
def test_a_body_follows_its_head_through_a_portal(hurried, speed):
    game = hurried("a.O.O...", ant={"velocity": f"right {speed}", "trail": "bee 3"}, bee=SEGMENT)
    assert game.run(4 // speed) == ".bO.bba."


def test_a_pushed_head_draws_its_body_after_it(any_way):
    game = any_way("@a./...", hero={"pusher": 1}, ant={"pushable": True, "trail": "coin 1"})
    assert game.walk("right left") == "@ca/..."


def test_a_step_by_a_rule_draws_the_body_at_once(any_way):
    rule = {"who": "ant", "action": "up", "do": ["move to right", "move to right"]}
    game = any_way("a...", rule, ant={"trail": "bee 3"}, bee=SEGMENT)
    assert [game.run(press="up"), game.run()] == ["bba.", "bba."]


def test_a_convoy_behind_a_head_is_stopped_by_its_body(any_way):
    dog = SEGMENT | {"velocity": "right 1"}
    game = any_way("dda/...", ant=SEGMENT | {"velocity": "down 1", "trail": "bee 1"}, bee=SEGMENT, dog=dog)
    assert (game.run(), game.count(Blocked)) == ("ddb/..a", 2)


def test_a_wide_thing_behind_a_head_is_stopped_by_its_body(any_way):
    dog = {"velocity": "right 1", "collider": {"cells": "##"}}
    game = any_way("d.a/...", ant={"velocity": "down 1", "trail": "bee 1"}, bee=SEGMENT, dog=dog)
    assert game.run() == "d.b/..a"
