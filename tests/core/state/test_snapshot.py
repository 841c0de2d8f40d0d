import threading
from dataclasses import field

import pytest

from ecs_games import Collider, GameError, Kind, Look, Position, Touched, World, component
from ecs_games.board.bulk_placing import place_all
from ecs_games.systems import collision


@component
class Bag:
    items: list = field(default_factory=list)
    notes: dict = field(default_factory=dict)


@component(frozen=True)
class Colour:
    name: str = ""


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


def walled_world():
    wall = Kind("wall", (Collider(), Look("block")))
    world = World(40, 3, kinds={"wall": wall})
    place_all(world, [(wall, (x, 0)) for x in range(40)])
    return world


def test_a_clones_walls_are_its_own():
    world = walled_world()
    twin, saved = world.clone(), world.snapshot()
    twin.get(1, Position).y = 2
    twin.add(2, Bag())
    twin.despawn(3)
    facts = [(one.at(0, 2), one.solid_at(0, 0), one.has(2, Bag), one.count("wall")) for one in (twin, world)]
    assert facts == [((1,), False, True, 39), ((), True, False, 40)]
    twin.restore(saved)
    assert twin.digest() == world.digest()


def test_writing_to_a_position_that_a_restore_has_removed_changes_nothing():
    world = walled_world()
    saved = world.snapshot()
    position = world.get(world.spawn(Position(1, 2)), Position)
    world.restore(saved)
    position.x = 7
    assert (world.at(1, 2), world.at(7, 2)) == ((), ())


def test_going_back_to_a_nearly_empty_world_leaves_nothing_behind(world):
    first = world.spawn(Position(1, 1), Bag([1]))
    saved, digest, changed = world.snapshot(), world.digest(), world.entities.watch()
    made = [world.spawn(Position(x, 0), Collider(admits=("bag",))) for x in range(30)]
    position = world.query(Position)[-1][1]
    changed.take()
    world.restore(saved)
    position.x = 0
    assert (world.digest(), world.query(Position)) == (digest, [(first, Position(1, 1))])
    assert (world.space.occupants, world.space.solids, world.space.doors) == ({(1, 1): (first,)}, {}, set())
    assert changed.take() >= set(made)


def test_a_position_that_is_a_resource_is_copied_too(world):
    world.set_resource(Position(1, 1))
    saved = world.snapshot()
    world.resource(Position).x = 5
    world.restore(saved)
    assert world.resource(Position) == Position(1, 1)


def test_snapshots_share_what_cannot_change_and_copy_the_rest():
    world = walled_world()
    frozen, changing = world.spawn(Position(), Colour("red")), world.spawn(Position(), Bag())
    first, second = world.snapshot().entities, world.snapshot().entities
    assert first.static is second.static and list(first.dynamic) == [changing]
    assert world.clone().get(frozen, Colour) is world.get(frozen, Colour)


def test_components_fetched_before_a_snapshot_are_live_again_after_a_restore(world):
    entity = world.spawn(bag := Bag(), position := Position(1, 1))
    saved = world.snapshot()
    bag.items.append(1)
    position.x = 5
    world.restore(saved)
    assert world.get(entity, Bag) is bag and world.get(entity, Position) is position
    assert (bag.items, position.cell) == ([], (1, 1))


def test_an_entity_with_no_position_is_restored(world):
    entity = world.spawn(Bag([1]))
    saved = world.snapshot()
    world.add(entity, Bag([2]))
    world.restore(saved)
    assert world.query(Bag) == [(entity, Bag([1]))]
