import pytest

from ecs_games import Touched
from ecs_games.systems import collision, movement

KINDS = {">": {"velocity": "right 1"}, "<": {"velocity": "left 1"}, "$": {"look": "dot"}}


def contacts(world, ticks):
    found = []
    for _ in range(ticks):
        world.run(movement, collision)
        found += world.events(Touched)
    return found


@pytest.mark.parametrize("gap", range(6))
@pytest.mark.parametrize("speeds", [(7, 7), (7, 9.5), (3, 11), (60, 60), (60, 23)])
def test_head_on_is_exactly_one_contact(board, gap, speeds):
    kinds = {">": {"velocity": f"right {speeds[0]}"}, "<": {"velocity": f"left {speeds[1]}"}}
    world = board(f"{'':20}>{'':{gap}}<{'':20}", kinds, clock="real")
    assert contacts(world, 90) == [Touched(1, 2)]


def test_following_closely_is_no_contact(board):
    assert contacts(board(">>    ", KINDS), 3) == []


def test_a_swap_can_be_made_to_pass_through(board):
    ghostly = {"velocity": "left 1", "collider": {"body": "sensor", "swaps": False}}
    assert contacts(board(" >< ", KINDS | {"<": ghostly}), 1) == []


def test_a_fast_mover_touches_what_it_passes(board):
    world = board(">$$$     ", KINDS | {">": {"velocity": "right 240"}}, clock="real")
    assert contacts(world, 1) == [Touched(1, 2), Touched(1, 3), Touched(1, 4)]


def test_resting_together_is_reported_once(board):
    assert contacts(board(">$#", KINDS), 4) == [Touched(1, 2)]
