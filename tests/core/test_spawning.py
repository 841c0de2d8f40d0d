from dataclasses import dataclass, field

from ecs_games import Kind, Velocity
from ecs_games.components import CELL, RIGHT, Release


@dataclass
class Bag:
    things: list = field(default_factory=list)


def test_each_entity_of_a_kind_has_equal_components_of_its_own(world):
    originals = Velocity(RIGHT, 3, wait=2), Bag([1]), Release(eaten_by_rank={1: 2})
    kind = Kind("runner", originals)
    first, second = world.place(kind, 0, 0), world.place(kind, 1, 0)
    assert [world.get(second, type(each)) for each in originals] == list(originals)

    world.get(first, Velocity).wait = 9
    world.get(first, Bag).things.append(2)
    world.get(first, Release).eaten_by_rank[1] = 9
    untouched = [Velocity(RIGHT, 3, wait=2), Bag([1]), Release(eaten_by_rank={1: 2})]
    assert [world.get(second, type(each)) for each in originals] == list(originals) == untouched


def test_a_field_that_its_class_would_change_is_copied_as_it_is(world):
    velocity = Velocity(motion="slide")
    velocity.progress = CELL // 2
    assert world.get(world.place(Kind("slider", (velocity,)), 0, 0), Velocity).progress == CELL // 2
