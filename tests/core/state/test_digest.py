from collections import deque
from dataclasses import dataclass, field
from enum import Enum

import numpy as np
import pytest

from ecs_games import RIGHT, GameError, Hidden, Position, Velocity, World
from ecs_games.core.state.digest import spell_component


class Mood(Enum):
    CALM = 1


@dataclass
class Bag:
    first: object = 0
    second: object = 0
    note: str = field(default="", compare=False)


class Tally:
    def __init__(self, count):
        self.count = count


@pytest.mark.parametrize(
    ("value", "spelling"),
    [
        (Bag(), "Bag()"),
        (Bag(second=255, note="left out"), "Bag(second=ff)"),
        (Bag(False, 0.0), "Bag(first=False,second=0.0)"),
        ([None, "\xe9", b"a", (1, deque([2]))], "[None,'\\xe9',b'a',[1,[2]]]"),
        ({"b", "a"}, "{'a','b'}"),
        ({"b": 1, "a": 2}, "{['a',2],['b',1]}"),
        (Mood.CALM, "CALM"),
        ([Bag, Tally.__init__], "[Bag,Tally.__init__]"),
        (np.array([1, 2], np.uint8), "0102"),
        (Tally(3), "Tally[[Tally],{['count',3]}]"),
    ],
)
def test_the_spelling_of_a_value_is_fixed_since_replays_hold_digests(value, spelling):
    assert spell_component(value) == spelling


def test_the_digest_of_a_world_is_fixed_since_replays_hold_digests():
    world = World(seed=5)
    world.spawn(Velocity(RIGHT), Position(1, 2), Hidden()), world.spawn(Position(3, 4))
    world.set_resource(Bag(1))
    world.step("+left")
    assert world.digest() == "ffebfdf1d0c4b4bd"


def test_a_component_that_holds_itself_is_refused_by_name():
    bag = Bag()
    bag.first = bag
    with pytest.raises(GameError, match="the component Bag cannot be captured"):
        spell_component(bag)
