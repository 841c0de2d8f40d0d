"""Snapshots share what has not changed. Here they must agree with deep copies of a plain dict."""

import copy
import random
from dataclasses import field

import esper
import pytest

from ecs_games import Collider, Position, World, component

SIDE = 4


@component
class Bag:
    items: list = field(default_factory=list)


@component(frozen=True)
class Mark:
    number: int = 0


MAKERS = {
    Position: lambda value: Position(*value),
    Collider: lambda value: Collider(cells=value),
    Bag: lambda value: Bag(list(value)),
    Mark: Mark,
}
READERS = {
    Position: lambda position: position.cell,
    Collider: lambda collider: collider.cells,
    Bag: lambda bag: bag.items,
    Mark: lambda mark: mark.number,
}


def any_value(dice, cls):
    if cls is Position:
        return dice.randrange(SIDE), dice.randrange(SIDE)
    if cls is Collider:
        return dice.choice([((0, 0),), ((0, 0), (1, 0))])
    return [dice.randrange(3)] if cls is Bag else dice.randrange(3)


def spawn(dice, world, plain):
    values = {cls: any_value(dice, cls) for cls in dice.sample(list(MAKERS), dice.randrange(5))}
    for _ in range(dice.choice([1, 1, 1, 40])):
        components = [MAKERS[cls](value) for cls, value in values.items()]
        with world:
            entity = dice.choice([world.spawn, esper.create_entity])(*components)
        assert entity not in plain
        plain[entity] = copy.deepcopy(values)


def edit(dice, world, plain):
    entity, cls = dice.choice(sorted(plain)), dice.choice(list(MAKERS))
    value, values, way = any_value(dice, cls), plain[entity], dice.randrange(4)
    with world:
        if way == 0:
            dice.choice([world.despawn, esper.delete_entity])(entity)
            del plain[entity]
        elif way == 1 and cls in values:
            dice.choice([world.remove, esper.remove_component])(entity, cls)
            del values[cls]
        elif way == 2 and cls is Position and cls in values:
            world.get(entity, Position).cell = values[cls] = value
        elif way == 2 and cls is Bag and cls in values:
            world.get(entity, Bag).items += value
            values[cls] += value
        else:
            dice.choice([world.add, esper.add_component])(entity, MAKERS[cls](value))
            values[cls] = value


def assert_agree(world, plain):
    assert world.entities() == sorted(plain)
    for cls, read in READERS.items():
        wanted = [(entity, values[cls]) for entity, values in sorted(plain.items()) if cls in values]
        assert [(entity, read(each)) for entity, each in world.query(cls)] == wanted
    occupants = {}
    for entity, values in sorted(plain.items()):
        for dx, dy in values.get(Collider, [(0, 0)]) if Position in values else ():
            occupants.setdefault((values[Position][0] + dx, values[Position][1] + dy), []).append(entity)
    for cell in ((x, y) for x in range(SIDE) for y in range(SIDE)):
        assert list(world.at(*cell)) == occupants.get(cell, [])
        assert world.solid_at(*cell) == any(Collider in plain[each] for each in occupants.get(cell, ()))


@pytest.mark.slow_except("0", "1", "8")
@pytest.mark.parametrize("seed", range(30))
def test_any_snapshot_restores_into_any_clone(seed):
    dice, worlds, saved = random.Random(seed), [(World(SIDE, SIDE), {})], []
    for _ in range(150):
        (world, plain), action = dice.choice(worlds), dice.random()
        if action < 0.15:
            saved.append((world.snapshot(), copy.deepcopy(plain), world.digest()))
        elif action < 0.3 and saved:
            snapshot, earlier, digest = dice.choice(saved)
            world.restore(snapshot)
            plain.clear()
            plain.update(copy.deepcopy(earlier))
            assert world.digest() == digest
        elif action < 0.33:
            worlds = [*worlds[-2:], (world.clone(), copy.deepcopy(plain))]
        elif action < 0.45 or not plain:
            spawn(dice, world, plain)
        else:
            edit(dice, world, plain)
        for each in worlds:
            assert_agree(*each)
