"""The contract with esper. If a release of esper breaks one of these, see core/esper_bridge.py."""

import threading
from dataclasses import dataclass

import esper
import pytest

from ecs_games import Position, World


@dataclass
class Seed:
    age: int = 0


class Grow(esper.Processor):
    def process(self):
        for entity, (position, seed) in esper.get_components(Position, Seed):
            seed.age += 1
            if seed.age == 2:
                esper.create_entity(Position(position.x + 1, 0), Seed())
                esper.delete_entity(entity)
                esper.delete_entity(entity)


def garden(x=0):
    world = World(systems=[Grow()])
    world.spawn(Position(x, 0), Seed())
    return world


def places(world):
    return [position.x for _, position, _ in world.query(Position, Seed)]


def test_a_plain_processor_works_and_the_index_follows():
    world = garden()
    for _ in range(4):
        world.step()
    assert (places(world), world.at(0, 0), world.at(2, 0)) == ([2], (), (3,))


def test_two_worlds_and_espers_own_never_see_each_other():
    first, second = garden(0), garden(50)
    for _ in range(2):
        first.step(), second.step()
    assert (places(first), places(second), esper.get_component(Seed)) == ([1], [51], [])
    assert esper.list_worlds() == ["default"]


def test_worlds_on_threads_keep_apart():
    worlds = [garden(1000 * n) for n in range(4)]
    threads = [threading.Thread(target=lambda w=w: [w.step() for _ in range(1000)]) for w in worlds]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert list(map(places, worlds)) == [[500], [1500], [2500], [3500]]


def test_each_side_sees_the_others_edits_at_once(world):
    with world:
        assert esper.get_component(Seed) == []
        ours = world.spawn(Seed(1))
        assert esper.get_component(Seed) == [(ours, Seed(1))]
        theirs = esper.create_entity(Seed(2))
        esper.get_component(Seed)
        esper.add_component(ours, Position(4, 4))
        assert (world.query(Seed), world.at(4, 4)) == ([(ours, Seed(1)), (theirs, Seed(2))], (ours,))
        esper.remove_component(ours, Position)
        assert world.at(4, 4) == ()


def test_a_failed_add_component_corrupts_nothing(world):
    with world:
        with pytest.raises(KeyError):
            esper.add_component(99, Seed())
        entity = esper.create_entity(Seed())
    with world:
        assert esper.get_component(Seed) == [(entity, Seed())]


def test_add_processor_and_a_time_argument_work():
    class Timed(esper.Processor):
        def process(self, seconds):
            esper.create_entity(Seed(seconds))

    world = World()
    with world:
        esper.add_processor(Timed())
    world.step()
    assert world.query(Seed) == [(1, Seed(1 / 60))]
