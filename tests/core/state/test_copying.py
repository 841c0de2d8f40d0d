import copy
import ctypes
import pickle
import random
import subprocess
import sys
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field
from enum import Enum
from types import SimpleNamespace

import numpy as np
import pytest

from ecs_games import GameError, Playthrough, Position, World, component, resource, state
from ecs_games.gym import GameEnv
from ecs_games.systems import render


@component
class Bag:
    first: object = state(None)
    second: object = state(None)


@resource
class Shelf:
    thing: object = state(None)


@component(frozen=True)
class Quest:
    done: list = field(default_factory=list)


@dataclass
class Loose:
    count: int = 0


class Mood(Enum):
    CALM = 1


class Tally:
    def __init__(self):
        self.count = 0

    def add(self):
        self.count += 1


def copies(world):
    """Each way of getting the same state again."""
    restored = World()
    restored.restore(world.snapshot())
    return [restored, world.clone(), copy.deepcopy(world), pickle.loads(pickle.dumps(world))]


@pytest.mark.parametrize(
    ("make", "change"),
    [
        (lambda: [[1]], lambda value: value[0].append(2)),
        (lambda: {(1, 2): [3]}, lambda value: value[1, 2].clear()),
        (lambda: ([], Mood.CALM), lambda value: value[0].append(2)),
        (lambda: {1, 2}, lambda value: value.add(3)),
        (lambda: deque([1], maxlen=1), lambda value: value.append(2)),
        (lambda: defaultdict(list), lambda value: value[1].append(2)),
        (Counter, lambda value: value.update("a")),
        (lambda: bytearray(2), lambda value: value.append(1)),
        (Quest, lambda value: value.done.append(1)),
        (Loose, lambda value: setattr(value, "count", 1)),
        (Tally, Tally.add),
        (lambda: random.Random(1), lambda value: value.random()),
        (lambda: np.arange(6).reshape(2, 3), lambda value: value.fill(7)),
        (Position, lambda value: setattr(value, "x", 3)),
    ],
)
def test_a_copy_is_equal_and_independent_and_keeps_shared_references(make, change):
    world, value = World(), make()
    world.spawn(Bag(first=value, second=[value])), world.spawn(Bag(first=value))
    world.set_resource(Shelf(thing=value))
    before, twins = world.digest(), copies(world)
    change(value)
    for twin in twins:
        own = twin.resource(Shelf).thing
        assert twin.get(1, Bag).first is twin.get(1, Bag).second[0] is twin.get(2, Bag).first is own
        assert twin.digest() == before
        change(own)
        assert twin.digest() == world.digest() != before


def test_cycles_enums_methods_and_other_entities_components_are_kept():
    world, ring, tally, quest, loose = World(), [], Tally(), Quest(), Loose()
    ring.append(ring)
    quest.done.append(quest)
    loose.extra = [Mood.CALM, tally.add, len]
    world.spawn(Bag(first=ring, second=loose), quest), world.spawn(loose, tally)
    for twin in copies(world):
        bag, own_quest = twin.get(1, Bag), twin.get(1, Quest)
        assert bag.first[0] is bag.first is not ring
        assert own_quest.done[0] is own_quest is not quest
        assert bag.second is twin.get(2, Loose) and bag.second.extra[0] is Mood.CALM
        bag.second.extra[1]()
        assert (twin.get(2, Tally).count, tally.count) == (1, 0)


def test_a_list_in_a_frozen_component_is_rewound(world):
    entity = world.spawn(Quest(), Position())
    before = world.snapshot()
    world.get(entity, Quest).done.append(1)
    world.restore(before)
    assert world.get(entity, Quest) == Quest()


def counter():
    seen = []
    return lambda: seen.append(1)


@pytest.mark.parametrize(
    "make",
    [
        lambda world: (n for n in range(3)),
        lambda world: sys.stdout,
        lambda world: ctypes.pointer(ctypes.c_int()),
        lambda world: world,
        lambda world: world.get(world.spawn(Position()), Position),
        lambda world: counter(),
        lambda world: SimpleNamespace(call=counter()),
        lambda world: [].append,
        lambda world: [len, counter()],
        lambda world: [grid := np.zeros((2, 2)), grid[0]],
    ],
)
def test_what_cannot_be_copied_exactly_is_refused_by_name(world, make):
    world.spawn(Bag(first=make(world)))
    with pytest.raises(GameError, match="the component Bag cannot be captured"):
        world.snapshot()


OWN_PYTHON = """
    import esper
    from ecs_games import *

    @component
    class Diary:
        cells: list = state([])

    @system(after="movement")
    def note(world):
        for _, position, diary in world.query(Position, Diary):
            diary.cells = [*diary.cells[-3:], (position.cell, world.random.below(99))]

    @aim
    def corner(world, ghost, prey):
        return 0, 0

    @system(Phase.RENDER)
    def count(world, canvas):
        canvas.text(1, 1, len(world.query(Diary)))

    class Sow(esper.Processor):
        def process(self):
            esper.create_entity(Diary())
"""


@pytest.fixture(params=["tetris", "./own"])
def game(request, write):
    write("own/parts.py", OWN_PYTHON)
    write("own/game.toml", 'extends = "pacman"\nkinds.blinky = { diary = true, hunter.aim = "corner" }')
    return request.param


@pytest.mark.parametrize("twin_of", [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))])
@pytest.mark.parametrize("sort", ["world", "playthrough", "environment"])
def test_a_copied_game_goes_on_as_the_original_does(game, sort, twin_of):
    env = GameEnv(game)
    env.reset(seed=3)
    for _ in range(5):
        env.step(2)
    original = {"world": env.playthrough.world, "playthrough": env.playthrough, "environment": env}[sort]

    def future(thing):
        seen = [thing.step(3 if sort == "environment" else "left") for _ in range(15)]
        play = getattr(thing, "playthrough", thing)
        world = getattr(play, "world", play)
        return world.digest(), render(world).overlays, [each[0].tobytes() for each in seen if each]

    twin = twin_of(original)
    assert future(twin) == future(original)


@pytest.mark.parametrize("game", ["./own"], indirect=True)
@pytest.mark.slow
def test_a_pickled_playthrough_with_its_own_python_plays_in_another_process(game):
    play = Playthrough(game)
    play.step("left")
    code = "import pickle, sys; play = pickle.load(sys.stdin.buffer); play.step(); print(play.world.digest())"
    printed = subprocess.check_output([sys.executable, "-c", code], input=pickle.dumps(play))
    play.step()
    assert printed.decode().strip() == play.world.digest()


def test_two_tuples_of_lists_stay_two_and_one_that_is_shared_stays_one(world):
    shared = ([1],)
    world.spawn(Bag(first=shared, second=([2],))), world.spawn(Bag(first=shared))
    twin = world.clone()
    assert twin.get(1, Bag).first is twin.get(2, Bag).first is not shared
    assert twin.get(1, Bag).second == ([2],)


def test_separate_arrays_and_functions_that_hold_only_constants_are_copied(world):
    def adder(amount):
        return lambda number: number + amount

    world.spawn(Bag(first=[np.zeros(2), np.ones(2)], second=adder(3)))
    bag = world.clone().get(1, Bag)
    assert ([each.sum() for each in bag.first], bag.second(1)) == ([0, 2], 4)


def test_a_component_that_two_entities_share_is_shared_in_a_clone(world):
    world.spawn(bag := Bag()), world.spawn(bag)
    twin = world.clone()
    assert twin.get(1, Bag) is twin.get(2, Bag) and twin.get(1, Bag) == bag


def test_rows_of_one_array_that_do_not_overlap_are_copied(world):
    world.spawn(Bag(first=list(np.arange(4).reshape(2, 2))))
    assert [row.tolist() for row in world.clone().get(1, Bag).first] == [[0, 1], [2, 3]]


def test_a_function_that_two_components_hold_is_in_both_copies(world):
    world.spawn(Bag(first=[counter])), world.spawn(Bag(first=[counter]))
    assert [bag.first for _, bag in world.clone().query(Bag)] == [[counter], [counter]]
