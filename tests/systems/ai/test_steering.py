import pytest

from ecs_games import AI, DOWN, LEFT, UP, Position, Velocity
from ecs_games.systems import movement, steering
from ecs_games.testing import picture

HERO = {"@": {"player": True}}


def walker(ai, heading="still"):
    return HERO | {"a": {"ai": ai, "velocity": f"{heading} 1"}}


def path(world, ticks):
    [(_, position, _)] = world.query(Position, AI)
    return [world.run(steering, movement) or position.cell for _ in range(ticks)]


def test_a_patrol_turns_back_at_walls(board):
    assert [x for x, _ in path(board("#a  #", walker("patrol")), 6)] == [2, 3, 2, 1, 2, 3]


def test_chasing_and_fleeing(board):
    for mode, after in (("chase", "@ a"), ("flee", "@     a")):
        world = board("@   a  ", walker(mode))
        world.run(steering, movement, ticks=2)
        assert picture(world) == after


def test_the_shortest_route_goes_round_a_trap(board):
    drawing = "@#  a\n ### \n     "
    assert path(board(drawing, walker({"mode": "chase", "route": "shortest"})), 8)[-1] == (0, 0)
    assert path(board(drawing, walker("chase")), 8)[-1] != (0, 0)


@pytest.mark.parametrize(
    ("drawing", "heading"), [("   \n a \n   ", UP), (" # \n a \n   ", LEFT), (" # \n#a \n   ", DOWN)]
)
def test_ties_go_up_left_down_right(board, drawing, heading):
    world = board(drawing, walker("target"))
    [(_, ai, velocity)] = world.query(AI, Velocity)
    ai.target = (1, 1)
    world.run(steering)
    assert velocity.heading == heading


def test_a_wanderer_gets_everywhere_and_follows_its_seed(board):
    walks = [path(board("a   \n ## \n    ", walker("wander"), seed=seed), 30) for seed in (1, 1, *range(2, 9))]
    assert len(set(walks[0])) == 10
    assert walks[0] == walks[1]
    assert len(set(map(tuple, walks))) > 1


def test_a_solid_that_stops_for_good_closes_its_way(board):
    world = board("a m", walker("wander") | {"m": {"collider": True, "velocity": 0}})
    assert path(world, 2) == [(1, 0), (1, 0)]
    world.remove(2, Velocity)
    assert path(world, 1) == [(0, 0)]


def test_an_ai_keeps_to_its_ways_and_waits_when_level(board):
    world = board("   a\n    \n@   \n    ", walker({"mode": "chase", "ways": ["up", "down"]}))
    assert path(world, 4) == [(3, 1), (3, 2), (3, 2), (3, 2)]
    world = board("a \n  ", walker({"mode": "patrol", "ways": ["down", "up"]}))
    assert path(world, 3) == [(0, 1), (0, 0), (0, 1)]


def test_the_shortest_route_goes_through_a_portal(sketch):
    kinds = {"ant": {"ai": "chase hero shortest", "velocity": "still 1"}, "gate": {"portal": True}}
    game = sketch("G.a...#@.G", settings={"legend": {"G": "gate"}}, **kinds)
    game.run(3)
    assert game.one("ant", Position).cell == (8, 0)
