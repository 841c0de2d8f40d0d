"""Two loose bodies that run into each other."""

import pytest

from ecs_games import Body, Collider, Position


def knock(world, moving, resting):
    """The speeds of both, after the first has run into the second."""
    world.spawn(Position(3, 3), moving, Collider())
    world.spawn(Position(6, 3), resting, Collider())
    for _ in range(40):
        world.step()
    return moving.vx, resting.vx


@pytest.mark.parametrize(("first", "second"), [(1.0, 0.5), (0.5, 1.0)])
def test_the_less_bouncy_of_the_two_sets_the_bounce(world, first, second):
    # They part at half the speed at which they met.
    assert knock(world, Body(vx=8, bounce=first), Body(bounce=second)) == pytest.approx((2, 6))


def test_a_body_is_as_heavy_as_it_is_large(world):
    light, heavy = Body(vx=8, width=1, height=1, bounce=1), Body(width=1, height=3, bounce=1)
    assert knock(world, light, heavy) == pytest.approx((-4, 4))
