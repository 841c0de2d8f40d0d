from fractions import Fraction

import pytest

from ecs_games import AI, UP, Look, Position, Velocity, component
from ecs_games.components import Automaton, Hunter, Speeds
from ecs_games.core.checks.field_values import bad_value_in


@component
class Own:
    speed: int = 0


@pytest.mark.parametrize(
    "fine",
    [
        Velocity([1, 0], speed=0, nudge=UP),
        Velocity(speed=3600, wait=Fraction(1)),
        AI(target=None),
        Hunter(corner=(1, 2)),
        Automaton("cell", born=[1, 8]),
        Speeds(when={"angry": 1000}),
        Position(),
        Own("a game's own class is not checked"),
    ],
)
def test_a_value_that_a_field_can_hold_passes(fine):
    assert bad_value_in(fine) is None


@pytest.mark.parametrize(
    ("wrong", "wanted"),
    [
        (Velocity((1, 0, 0)), "a direction such as LEFT or (-1, 0)"),
        (Velocity(("1", 0)), "a direction such as LEFT or (-1, 0)"),
        (Velocity(speed=3601), "a number from 0 to 3,600"),
        (Velocity(wait="1"), "a number"),
        (Velocity(motion="hop"), 'one of "glide", "slide", "jump"'),
        (AI(target=3), "a cell such as (3, 4), or None"),
        (Look(layer=10), "a number from 0 to 9, or None"),
        (Automaton("cell", born=(3, 9)), "a tuple in which each is a number from 0 to 8"),
        (Speeds(when={"angry": -1}), "a dict in which each value is a number from 0 to 1,000"),
    ],
)
def test_a_value_that_a_field_cannot_hold_is_named_with_what_it_can(wrong, wanted):
    assert bad_value_in(wrong).reason.endswith(f"; give it {wanted}")
