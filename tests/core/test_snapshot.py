import threading
from dataclasses import field

import pytest

from ecs_games import GameError, Look, Position, Touched, component
from ecs_games.systems import collision


@component
class Bag:
    items: list = field(default_factory=list)
    notes: dict = field(default_factory=dict)


class Plain:
    def __init__(self):
        self.seen = {1}


def test_a_users_components_need_no_save_code(world):
    entity = world.spawn(Bag([[1]], {"a": [2]}), Plain(), Position(1, 1))
    saved, digest = world.snapshot(), world.digest()
    for _ in range(2):
        world.get(entity, Bag).items[0].append(9)
        world.get(entity, Bag).notes["a"].clear()
        world.get(entity, Plain).seen.add(5)
        world.get(entity, Position).x += 1
        assert world.digest() != digest
        world.restore(saved)
        assert (world.get(entity, Bag), world.get(entity, Plain).seen) == (Bag([[1]], {"a": [2]}), {1})
        assert (world.at(1, 1), world.digest()) == ((entity,), digest)


def test_a_restored_world_gives_the_same_ids_and_dice(world):
    saved = world.snapshot()
    first = (world.spawn(), world.random.below(10**9))
    world.restore(saved)
    assert (world.spawn(), world.random.below(10**9)) == first


def test_a_meeting_that_was_still_to_be_reported_is_reported_after_a_restore(world):
    pair = world.spawn(Position()), world.spawn(Position())
    saved = world.snapshot()
    world.run(collision)
    world.restore(saved)
    world.run(collision)
    assert world.events(Touched) == [Touched(*pair)]


def test_a_meeting_that_was_reported_is_not_reported_again_after_a_restore(world):
    pair = world.spawn(Position(), Bag()), world.spawn(Position())
    world.run(collision)
    assert world.events(Touched) == [Touched(*pair)]
    world.restore(world.snapshot())
    for each in (world, world.clone()):
        each.run(collision)
        assert each.events(Touched) == []


def test_a_clone_shares_nothing(world):
    entity = world.spawn(Bag(), Position())
    twin = world.clone()
    twin.get(entity, Bag).items.append(1)
    twin.get(entity, Position).x = 5
    assert (world.get(entity, Bag), world.at(0, 0), twin.at(5, 0)) == (Bag(), (entity,), (entity,))


def test_what_cannot_be_captured_is_refused_by_name(world):
    world.spawn(Bag([threading.Lock()]))
    with pytest.raises(GameError, match="the component Bag cannot be captured"):
        world.snapshot()


def test_a_look_is_no_part_of_the_digest(world):
    entity = world.spawn(Look("dot"), Position())
    before = world.digest()
    world.add(entity, Look("star", "red"))
    assert world.digest() == before
