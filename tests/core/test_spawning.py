from dataclasses import dataclass, field

import pytest

from ecs_games import Collider, Kind, Velocity
from ecs_games.components import CELL, RIGHT, Pushable, Release, Start
from ecs_games.core.spawning import scenery_template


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


def test_a_field_that_post_init_would_change_is_copied_as_it_is(world):
    velocity = Velocity(motion="slide")
    velocity.progress = CELL // 2
    assert world.get(world.place(Kind("slider", (velocity,)), 0, 0), Velocity).progress == CELL // 2


def test_only_what_can_move_remembers_its_start(world):
    wall, runner = world.place(Kind("wall"), 1, 2), world.place(Kind("runner"), 3, 4, Velocity())
    assert (world.find(wall, Start), world.find(runner, Start)) == (None, Start((3, 4)))


def test_extra_components_replace_the_kinds_own_and_keep_the_rest(world):
    entity = world.place(Kind("runner", (Velocity(speed=1), Bag([1]))), 3, 4, Velocity(speed=2))
    assert (world.get(entity, Velocity).speed, world.get(entity, Bag), world.cell_of(entity)) == (
        2,
        Bag([1]),
        (3, 4),
    )


@pytest.mark.parametrize(
    ("settings", "is_scenery"),
    [
        ({"components": (Collider(),)}, True),
        ({"components": (Bag(),)}, False),
        ({"components": (Pushable(),)}, False),
        ({"formulas": (lambda world, entity: None,)}, False),
    ],
)
def test_only_a_kind_whose_entities_are_all_alike_has_a_shared_template(settings, is_scenery):
    assert (scenery_template(Kind("thing", **settings)) is not None) == is_scenery
