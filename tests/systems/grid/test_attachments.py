import esper
import pytest

from ecs_games import RIGHT, Attached, Look, Position, Touched, Velocity
from ecs_games.scene.animation.easing import Easing
from ecs_games.systems import render

HAT = {"look": "star", "attached": {"to": "hero"}}


def cells(world, *entities):
    return [world.get(each, Position).cell for each in entities]


def test_a_chain_moves_as_one_whichever_link_is_older(world):
    tip = world.spawn(Position(0, 0), Attached(2, (1, 0)))
    arm = world.spawn(Position(3, 4), Attached(3))
    body = world.spawn(Position(3, 5), Velocity())
    world.step()
    world.get(body, Velocity).nudge = RIGHT
    world.step()
    assert cells(world, body, arm, tip) == [(4, 5), (4, 4), (5, 4)]


def test_one_that_is_attached_as_its_holder_moves_keeps_the_place_that_it_was_given(world):
    body = world.spawn(Position(3, 5), Velocity(RIGHT, 60))
    hat = world.spawn(Position(3, 4), Attached(body))
    world.step()
    assert cells(world, body, hat) == [(4, 5), (4, 4)]


def test_two_that_hold_each_other_stay_put(world):
    pair = world.spawn(Position(0, 0), Attached(2)), world.spawn(Position(1, 0), Attached(1), Look())
    world.step()
    assert (cells(world, *pair), render(world).moving[0][:2]) == ([(0, 0), (1, 0)], (1, 0))


@pytest.mark.parametrize("remove", [lambda world: world.despawn(1), lambda world: esper.delete_entity(1)])
def test_a_chain_goes_with_its_holder_and_comes_back_with_a_rewind(world, remove):
    world.spawn(Position(), Velocity())
    world.spawn(Position(), Attached(1, (0, 1))), world.spawn(Attached(2)), world.spawn(Position())
    before = world.snapshot()
    world.run(remove)
    assert world.entities() == [4]
    world.restore(before)
    world.get(1, Velocity).nudge = RIGHT
    world.step()
    assert (world.entities(), cells(world, 2)) == ([1, 2, 3, 4], [(1, 1)])


def test_in_a_game_file_it_holds_to_the_nearest_as_drawn(ruled):
    game = ruled("b...\n@.$.", {"who": "hero", "touches": "coin", "do": "remove"}, kinds={"bat": HAT})
    game.moves("r")
    assert game.picture == " b\n @$"
    game.moves("r")
    assert game.world.every("hero|bat") == []


def test_what_a_rule_spawns_or_moves_is_in_place_by_the_end_of_the_tick(ruled):
    rules = (
        {"who": "hero", "touches": "coin", "do": ["remove other", "spawn bat at up"]},
        {"who": "hero", "bumps": "wall", "do": "respawn"},
    )
    game = ruled("...#\n@$.#", *rules, kinds={"bat": HAT})
    game.moves("rr")
    assert game.picture == "  b#\n  @#"
    game.moves("r")
    assert game.picture == "b  #\n@  #"


def test_it_wraps_as_its_holder_does(ruled):
    game = ruled(".@b", kinds={"bat": HAT}, edges="wrap")
    assert [game.moves("r") or str(game.picture) for _ in range(3)] == ["b @", "@b", " @b"]


@pytest.mark.parametrize(
    ("clock", "velocity"), [("turn", True), ("real", True), ("real", {"heading": "right", "speed": 7})]
)
def test_it_is_drawn_at_the_same_distance_from_its_holder_in_every_frame(ruled, clock, velocity):
    hero = {"player": True, "look": "face", "velocity": velocity}
    game, easing, xs = ruled("b.....\n@.....", kinds={"bat": HAT, "hero": hero}, clock=clock), Easing(), []
    for frame in range(14):
        game.press(*["right"] * (frame == 1 and velocity is True))
        game.tick()
        easing.advance(1 / 60)
        hat, holder = render(game.world, easing=easing).moving
        assert (hat.x, hat.y) == pytest.approx((holder.x, holder.y - 1))
        xs.append(holder.x)
    assert any(x % 1 for x in xs) and xs[-1] >= 1


def test_it_touches_all_that_it_is_taken_past_at_speed(board):
    kinds = {"@": {"velocity": "right 240"}, "s": {"attached": "kind_64"}, "$": {"look": "dot"}}
    world = board("@     \ns $$  ", kinds, clock="real")
    world.step()
    assert len(world.events(Touched)) == 2
