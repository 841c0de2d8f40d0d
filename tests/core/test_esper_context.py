"""The contract with esper. If a release of esper breaks one of these, see core/esper_context.py."""

import gc
import sys
import threading
import weakref
from dataclasses import dataclass

import esper
import pytest

from ecs_games import Attached, Collider, GameError, Phase, Position, World, system
from ecs_games.components import Edge
from ecs_games.core import limits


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


def test_two_worlds_and_espers_default_world_are_separate():
    first, second = garden(0), garden(50)
    for _ in range(2):
        first.step(), second.step()
    assert (places(first), places(second), esper.get_component(Seed)) == ([1], [51], [])
    assert esper.list_worlds() == ["default"]


def test_every_edit_goes_through_espers_own_functions(world, monkeypatch):
    calls = []

    def spy_on(name):
        real = getattr(esper, name)
        monkeypatch.setattr(esper, name, lambda *args, **more: calls.append(name) or real(*args, **more))

    edits = ["create_entity", "add_component", "remove_component", "delete_entity"]
    for name in edits:
        spy_on(name)
    entity = world.spawn(Position())
    world.add(entity, Seed()), world.remove(entity, Seed), world.despawn(entity)
    assert calls == edits


def test_a_programs_own_esper_world_is_current_again_and_untouched():
    esper.switch_world("mine")
    try:
        mine = esper.create_entity(Seed(7))
        world = garden()
        world.step(), world.clone().step(), world.restore(world.snapshot()), world.despawn(1)
        assert (esper.current_world, esper.get_component(Seed)) == ("mine", [(mine, Seed(7))])
        assert esper.create_entity() == mine + 1
    finally:
        esper.switch_world("default")
        esper.delete_world("mine")


def test_a_dropped_world_is_freed_though_its_processor_holds_it():
    world = World(systems=[processor := Grow()])
    processor.world, dropped = world, weakref.ref(world)
    world.spawn(Position(), Seed())
    world.step()
    del world, processor
    gc.collect()
    assert dropped() is None


@pytest.mark.parametrize(
    ("mistake", "words"),
    [(lambda _: Seed, r"write Seed\(\)"), (lambda world: world.get(1, Position), "give each entity its own")],
)
def test_a_bad_component_given_to_esper_is_refused_and_harms_nothing(world, mistake, words):
    first = world.spawn(Position(3, 3))
    with pytest.raises((TypeError, ValueError), match=words), world:
        esper.create_entity(mistake(world))
    world.get(first, Position).x = 4
    assert (world.space.occupants, world.clone().digest()) == ({(4, 3): (first,)}, world.digest())


def test_worlds_on_threads_keep_apart():
    worlds = [garden(1000 * n) for n in range(4)]
    threads = [threading.Thread(target=lambda w=w: [w.step() for _ in range(1000)]) for w in worlds]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert list(map(places, worlds)) == [[500], [1500], [2500], [3500]]


def test_esper_and_the_world_see_each_others_edits_at_once(world):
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


def in_a_system(world, function):
    world.run(lambda _: function())


def test_espers_reading_functions_see_this_world(world):
    both, bare = world.spawn(Position(1, 2), Seed(3)), world.spawn(Position())

    def ask():
        assert sorted(esper.get_entities()) == [both, bare]
        assert (esper.entity_exists(both), esper.entity_exists(9)) == (True, False)
        assert esper.component_for_entity(both, Seed) is world.get(both, Seed)
        assert esper.components_for_entity(both) == (Position(1, 2), Seed(3))
        assert (esper.has_component(bare, Seed), esper.has_components(both, Seed, Position)) == (False, True)
        assert (esper.try_component(bare, Seed), esper.try_components(bare, Position, Seed)) == (None, None)
        assert esper.try_components(both, Seed, Position) == (Seed(3), Position(1, 2))
        assert esper.get_components(Seed, Position) == [(both, (Seed(3), Position(1, 2)))]
        assert esper.get_components(Seed, Collider) == esper.get_component(Collider) == []

    in_a_system(world, ask)


@pytest.mark.parametrize(
    ("edit", "seeds", "in_the_cell"),
    [
        (lambda: esper.delete_entity(1), [2], (2,)),
        (lambda: esper.delete_entity(1, immediate=True), [2], (2,)),
        (lambda: (esper.delete_entity(1), esper.clear_dead_entities()), [2], (2,)),
        (lambda: (esper.delete_entity(1), esper.process(), esper.timed_process()), [2], (2,)),
        (lambda: esper.delete_entity(esper.create_entity(Seed(), Position()), True), [1, 2], (1, 2)),
        (lambda: esper.remove_component(1, Seed), [2], (1, 2)),
        (lambda: esper.try_remove_component(2, Position), [1, 2], (1,)),
        (lambda: esper.try_remove_component(2, Collider), [1, 2], (1, 2)),
        (lambda: esper.add_component(1, Position(5, 5)), [1, 2], (2,)),
        (lambda: (esper.clear_cache(), esper.create_entity(Position())), [1, 2], (1, 2, 3)),
        (esper.clear_database, [], ()),
        (lambda: (esper.clear_database(), esper.create_entity(Position())), [], (1,)),
    ],
)
def test_every_edit_reaches_the_queries_and_the_index_and_can_be_rewound(world, edit, seeds, in_the_cell):
    def seen():
        with world:
            assert sorted(esper.get_component(Seed)) == world.query(Seed)
        return [entity for entity, _ in world.query(Seed)], world.at(0, 0)

    world.spawn(Position(), Seed()), world.spawn(Position(), Seed())
    assert seen() == ([1, 2], (1, 2))
    before = world.snapshot()
    in_a_system(world, edit)
    assert seen() == (seeds, in_the_cell)
    assert world.clone().digest() == world.digest()
    world.restore(before)
    assert seen() == ([1, 2], (1, 2))


def test_after_clear_database_esper_and_the_world_never_give_the_same_id(world):
    world.spawn(Seed())
    with world:
        esper.clear_database()
        made = [world.spawn(Seed()), *(esper.create_entity() for _ in range(3)), world.spawn()]
    assert (made, world.query(Seed)) == ([1, 2, 3, 4, 5], [(1, Seed())])


def test_two_entities_can_trade_positions(world):
    first, second = world.spawn(Position(1, 0)), world.spawn(Position(2, 0))
    with world:
        one, other = world.get(first, Position), world.get(second, Position)
        esper.add_component(first, other)
        esper.add_component(second, one)
    one.x, other.x = 7, 8
    assert world.space.occupants == {(8, 0): (first,), (7, 0): (second,)}


def test_a_wide_entity_that_esper_has_touched_can_still_be_made_to_wrap():
    world = World(3, 1)
    log = world.spawn(Position(2, 0), Collider(cells=((0, 0), (1, 0))))
    in_a_system(world, lambda: esper.add_component(log, Seed()))
    world.add(log, Edge("wrap"))
    assert world.at(0, 0) == (log,)


def test_a_type_alias_holds_through_a_clone(world):
    class Acorn(Seed):
        pass

    entity = world.spawn()
    in_a_system(world, lambda: esper.add_component(entity, Acorn(4), type_alias=Seed))
    for each in (world, world.clone()):
        assert (each.query(Seed), each.query(Acorn)) == ([(entity, Acorn(4))], [])


def test_a_handler_hears_its_own_world_and_that_worlds_clones(world):
    def sow(age):
        esper.create_entity(Seed(age))

    in_a_system(world, lambda: esper.set_handler("sow", sow))
    twin, stranger = world.clone(), World()
    in_a_system(world, lambda: (esper.dispatch_event("sow", 1), esper.remove_handler("sow", sow)))
    for each in (world, twin, stranger):
        in_a_system(each, lambda: esper.dispatch_event("sow", 2))
    assert [each.query(Seed) for each in (world, twin, stranger)] == [[(1, Seed(1))], [(1, Seed(2))], []]


def test_a_handler_that_dies_between_ticks_is_forgotten(world):
    listeners = [Mark(1)]
    in_a_system(world, lambda: esper.set_handler("sow", listeners[0].process))
    for _ in range(2):
        in_a_system(world, lambda: esper.dispatch_event("sow"))
        listeners.clear()
    assert world.query(Seed) == [(1, Seed(1))]


def test_a_system_may_visit_another_esper_world(world):
    def visit():
        home = esper.current_world
        esper.switch_world("elsewhere")
        esper.create_entity(Seed(1))
        esper.switch_world(home)
        esper.delete_world("elsewhere")
        esper.create_entity(Seed(2))

    in_a_system(world, visit)
    assert (world.query(Seed), esper.list_worlds()) == ([(1, Seed(2))], ["default"])


def test_esper_can_fill_a_world_only_to_its_limit(world, monkeypatch):
    monkeypatch.setattr(limits, "ENTITIES", 5)
    with pytest.raises(GameError, match="the world is full"):
        in_a_system(world, lambda: [esper.create_entity(Seed()) for _ in range(6)])
    assert world.count(Seed) == 5


class Mark(esper.Processor):
    def __init__(self, digit):
        self.digit = digit

    def process(self):
        esper.create_entity(Seed(self.digit))


class OtherMark(Mark):
    pass


def marks(world, ticks=1):
    known = len(world.query(Seed))
    for _ in range(ticks):
        world.step()
    return [seed.age for _, seed in world.query(Seed)][known:]


def test_the_highest_priority_runs_first():
    world = World(systems=[Mark(0)])
    with world:
        esper.add_processor(Mark(1), priority=1)
        esper.add_processor(OtherMark(9), priority=9)
        assert esper.get_processor(OtherMark).digit == 9
    assert marks(world) == marks(world.clone()) == [9, 1, 0]


def test_processors_that_come_and_go_are_rewound_and_cloned():
    @system(Phase.INPUT)
    def swap(world):
        if world.tick == 1:
            esper.remove_processor(Mark)
            esper.add_processor(OtherMark(2))

    world = World(systems=[swap, Mark(1)])
    start, early_twin = world.snapshot(), world.clone()
    for _ in range(2):
        assert marks(world, 4) == [1, 2, 2]
        end = world.snapshot()
        assert marks(world.clone()) == [2]
        world.restore(start)
        assert [each.name for each in world.schedule.systems] == ["swap", "Mark"]
    early_twin.restore(end)
    assert marks(early_twin) == [2]
    early_twin.restore(start)
    assert marks(early_twin, 4) == [1, 2, 2]


def test_a_processor_added_between_ticks_outlasts_a_rewind():
    world = World()
    start = world.snapshot()
    world.schedule.add(Mark(1))
    world.restore(start)
    assert marks(world) == [1]


class Counted(int):
    """An entity number that shows when C code goes through the world's table, which makes no calls."""

    def __hash__(self):
        return int(self)

    def __add__(self, other):
        return Counted(int(self) + other)


def calls_to_create_one(entities):
    def create(world):
        esper.create_entity(Position(), Seed())

    world, calls = World(systems=[create]), []
    world.entities.esper.next_id = Counted(1)
    for at in range(entities):
        world.spawn(Position(at, 1), Seed(), Attached(1))
    world.query(Position, Seed)
    world.step()
    sys.setprofile(lambda *_: calls.append(None))
    try:
        world.step()
    finally:
        sys.setprofile(None)
    return len(calls)


def test_create_entity_does_no_work_that_grows_with_the_world():
    assert calls_to_create_one(2000) == calls_to_create_one(300)


@pytest.mark.parametrize(
    "empty_it",
    [
        lambda world: world.remove(1, Seed),
        lambda world: world.despawn(1),
        lambda world: world.entities.delete_all(),
    ],
)
def test_the_set_from_having_stays_live_after_it_has_been_empty(world, empty_it):
    world.spawn(Seed())
    holders = world.entities.having(Seed)
    empty_it(world)
    assert not holders
    assert {world.spawn(Seed())} == holders


def test_a_system_that_calls_process_does_not_run_the_processors_again():
    runs = []

    class Note(esper.Processor):
        def process(self):
            runs.append(world.tick)

    world = World(systems=[lambda _: (esper.process(), esper.timed_process()), Note()])
    world.step(), world.step()
    assert runs == [0, 1]
    with world:
        esper.process()
    assert runs == [0, 1, 2]


def test_edits_are_still_followed_after_a_nested_with_has_ended(world):
    with world:
        with world:
            pass
        entity = esper.create_entity(Position(1, 1))
        assert world.at(1, 1) == (entity,)


def test_a_system_that_leaves_another_esper_world_current_harms_neither(world):
    in_a_system(world, lambda: esper.switch_world("elsewhere"))
    try:
        entity = world.spawn(Seed())
        esper.switch_world("elsewhere")
        assert (esper.get_component(Seed), world.query(Seed)) == ([], [(entity, Seed())])
    finally:
        esper.switch_world("default")
        esper.delete_world("elsewhere")


def test_two_edits_of_one_entity_both_reach_the_index(world):
    entity = world.spawn(Position(1, 1))
    assert world.query(Position) == [(entity, Position(1, 1))]
    with world:
        esper.remove_component(entity, Position)
        esper.add_component(entity, Seed())
    assert (world.at(1, 1), world.query(Position), world.query(Seed)) == ((), [], [(entity, Seed())])


def test_an_entity_that_a_system_gives_a_component_and_despawns_leaves_no_trace(world):
    entity = world.spawn(Position())
    with world:
        world.add(entity, Collider())
        world.remove(entity, Position)
        world.add(entity, Position(1, 1))
        world.despawn(entity)
    assert (world.space.occupants, world.space.cells_taken) == ({}, 0)


def test_a_type_alias_holds_through_a_clone_for_an_entity_on_the_board(world):
    class Acorn(Seed):
        pass

    entity = world.spawn(Position())
    in_a_system(world, lambda: esper.add_component(entity, Acorn(4), type_alias=Seed))
    assert world.clone().query(Seed) == [(entity, Acorn(4))]


def test_a_bad_component_is_refused_though_a_good_edit_follows_it(world):
    with pytest.raises(TypeError, match=r"write Seed\(\)"), world:
        esper.create_entity(Seed), esper.create_entity(Seed())
