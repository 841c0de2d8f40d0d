from dataclasses import dataclass, replace

import esper
import pytest

from ecs_games import (
    Phase,
    Position,
    Restructured,
    Shifted,
    Touched,
    Velocity,
    World,
    component,
    resource,
    system,
)
from ecs_games.core.schedule.system import SeveralPresses
from ecs_games.systems import collision, movement


@dataclass
class Ping:
    sender: str


@component
class Rare:
    pass


@resource
class Weather:
    rain: int = 0


def noting(calls, name, phase, **options):
    return system(phase, **options)(lambda world: calls.append(name))


def test_systems_run_by_phase_and_then_as_declared():
    calls = []
    order = [
        ("last", Phase.MOVE),
        ("rules", Phase.RULES),
        ("a", Phase.MOVE),
        ("in", Phase.INPUT),
        ("b", Phase.MOVE),
    ]
    World(systems=[noting(calls, name, phase, last=name == "last") for name, phase in order]).step()
    assert calls == ["in", "a", "b", "last", "rules"]


def test_a_component_switches_on_its_system():
    calls = []
    world = World(systems=[noting(calls, "rare", Phase.RULES, needs=Rare)])
    world.step()
    assert calls == []
    world.spawn(Rare())
    world.step()
    world.despawn(1)
    world.step()
    assert calls == ["rare"]


def test_going_back_to_before_a_resource_switches_its_system_off():
    calls = []
    world = World(systems=[noting(calls, "rain", Phase.RULES, needs=Weather)])
    dry = world.snapshot()
    world.set_resource(Weather())
    world.step()
    world.restore(dry)
    world.step()
    assert calls == ["rain"]


def test_a_system_sleeps_until_its_event():
    calls = []
    world = World(systems=[noting(calls, "ping", Phase.RULES, on=Ping)])
    world.step()
    calls.clear()
    world.step()
    assert calls == []
    world.emit(Ping("test"))
    world.step(), world.step()
    assert calls == ["ping"]


def test_each_system_sees_each_event_once_whatever_the_order():
    heard = {"early": [], "late": []}

    def listener(name):
        return lambda world: heard[name].extend(world.events(Ping))

    world = World(systems=[listener("early"), lambda w: w.tick or w.emit(Ping("middle")), listener("late")])
    for _ in range(3):
        world.step()
    assert heard == {"early": [Ping("middle")], "late": [Ping("middle")]}


def test_a_freeze_stops_systems_for_exactly_that_long():
    calls = []
    world = World(systems=[lambda world: calls.append(world.tick) or world.tick or world.schedule.freeze(3)])
    for _ in range(6):
        world.step()
    assert calls == [0, 4, 5]


def test_an_exception_names_the_system_and_the_tick():
    def shaky(world):
        return 1 / (2 - world.tick)

    world = World(systems=[shaky])
    world.step(), world.step()
    with pytest.raises(ZeroDivisionError, match="in the system shaky, at tick 2"):
        world.step()


@pytest.mark.parametrize(
    ("reason", "change", "wakes"),
    [
        (Shifted, lambda world: setattr(world.get(1, Position), "x", 1), True),
        (Shifted, lambda world: world.add(1, Rare()), False),
        (Restructured, lambda world: world.add(1, Rare()), True),
        (Restructured, lambda world: world.set_resource(Weather()), True),
        (Restructured, lambda world: setattr(world.get(1, Position), "x", 1), False),
    ],
)
def test_a_system_sleeps_until_the_change_that_it_is_on(reason, change, wakes):
    calls = []
    world = World(systems=[noting(calls, "woken", Phase.RULES, on=reason)])
    world.spawn(Position())
    world.step()
    change(world)
    world.step(), world.step()
    assert len(calls) == 1 + wakes


@pytest.mark.parametrize(("presses", "wakes"), [("left", False), ("left fire", True)])
def test_several_presses_in_one_tick_wake_a_system(presses, wakes):
    calls = []
    world = World(systems=[noting(calls, "woken", Phase.RULES, on=SeveralPresses)])
    world.step()
    world.step(*presses.split())
    assert len(calls) == 1 + wakes


def test_a_system_can_stay_awake_for_the_next_tick():
    ticks = []

    @system(on=Ping)
    def doze(world):
        ticks.append(world.tick)
        if world.tick < 2:
            world.schedule.stay_awake()

    world = World(systems=[doze])
    for _ in range(5):
        world.step()
    assert ticks == [0, 1, 2]


@pytest.mark.parametrize(("ticks_before", "runs"), [(0, 1), (1, 0)])
def test_a_restore_puts_back_whether_a_system_was_asleep(ticks_before, runs):
    calls = []
    world = World(systems=[noting(calls, "ping", Phase.RULES, on=Ping)])
    for _ in range(ticks_before):
        world.step()
    saved = world.snapshot()
    world.step()
    world.restore(saved)
    calls.clear()
    world.step()
    assert len(calls) == runs


@pytest.mark.parametrize(("phase", "first_tick"), [(Phase.INPUT, 1), (Phase.RULES, 0)])
def test_a_system_whose_need_is_met_in_mid_tick_runs_at_its_next_turn(phase, first_tick):
    calls = []

    @system(Phase.MOVE)
    def make(world):
        calls.append(("make", world.tick))
        world.spawn(Rare())

    @system(phase, needs=Rare)
    def use(world):
        calls.append(("use", world.tick))

    world = World(systems=[make, use])
    world.step(), world.step()
    assert [tick for name, tick in calls if name == "make"] == [0, 1]
    assert [tick for name, tick in calls if name == "use"] == list(range(first_tick, 2))


def test_stepping_system_by_system_runs_what_a_tick_would():
    calls = []
    options = {"plain": {}, "restless": {"while_frozen": True}, "sleepy": {"on": Ping}, "idle": {"needs": Rare}}
    world = World(systems=[noting(calls, name, Phase.RULES, **each) for name, each in options.items()])
    world.despawn(world.spawn(Rare()))
    assert [list(calls) for _ in world.schedule.step_by_system("left")] == [
        ["plain"],
        ["plain", "restless"],
        ["plain", "restless", "sleepy"],
    ]
    assert (world.tick, world.controls.pressed) == (1, ("left",))
    world.schedule.freeze(1)
    assert [each.while_frozen for each in world.schedule.step_by_system()] == [True]


def test_start_systems_run_once_if_their_needs_are_met():
    calls = []
    world = World(systems=[noting(calls, "plain", Phase.START), noting(calls, "rare", Phase.START, needs=Rare)])
    world.schedule.start()
    assert calls == ["plain"]
    world.emit(Ping("test"))
    world.step()
    assert calls == ["plain"]


def test_only_movers_touch_what_they_begin_a_level_on():
    world = World(systems=[collision])
    world.spawn(Position(0, 0)), world.spawn(Position(0, 0))
    pair = world.spawn(Position(1, 0)), world.spawn(Position(1, 0), Velocity())
    world.schedule.start()
    world.step()
    assert world.events(Touched) == [Touched(*pair)]


def test_a_shorter_freeze_does_not_end_a_longer_one():
    world = World()
    assert not world.frozen
    world.schedule.freeze(2)
    world.schedule.freeze(1)
    assert [world.step() or world.frozen for _ in range(4)] == [True, True, False, False]


def test_between_cells_later_phases_run_before_earlier_ones():
    calls = []
    phases = (Phase.INPUT, Phase.THINK, Phase.MOVE, Phase.COLLIDE)
    world = World(systems=[noting(calls, phase.name, phase, each_cell=True) for phase in phases])
    world.schedule.between_cells()
    assert calls == ["MOVE", "COLLIDE", "INPUT", "THINK"]
    calls.clear()
    world.schedule.between_cells(Phase.THINK)
    assert calls == ["THINK"]


def test_between_cells_a_system_must_be_needed_and_not_frozen():
    calls = []
    options = {"plain": {}, "restless": {"while_frozen": True}, "idle": {"while_frozen": True, "needs": Rare}}
    world = World(
        systems=[noting(calls, name, Phase.MOVE, each_cell=True, **each) for name, each in options.items()]
    )
    world.schedule.freeze(1)
    world.schedule.between_cells()
    assert calls == ["restless"]


@pytest.mark.parametrize(("rate", "tick_heard"), [(1, 0), (60, 1)], ids=["turns", "real time"])
def test_in_a_game_of_turns_a_move_after_collision_touches_in_the_same_turn(rate, tick_heard):
    heard = []

    def move(world):
        heard.extend(("mover", world.tick) for _ in world.events(Touched))
        if world.tick == 1:
            world.get(1, Position).x = 1

    def listen(world):
        heard.extend(("later", world.tick) for _ in world.events(Touched))

    world = World(systems=[collision, move, listen], rate=rate)
    world.spawn(Position(0, 0)), world.spawn(Position(1, 0))
    for _ in range(4):
        world.step()
    assert sorted(heard) == [("later", 1 + tick_heard), ("mover", 2)]


def test_a_system_added_between_ticks_runs_in_the_phase_given():
    calls = []
    world = World(systems=[noting(calls, "move", Phase.MOVE)])
    world.schedule.add(lambda _: calls.append("default"))
    world.schedule.add(lambda _: calls.append("input"), Phase.INPUT)
    world.step()
    assert calls == ["input", "move", "default"]


def test_a_restore_tells_two_sleeping_systems_of_one_name_apart():
    calls = []
    world = World(
        systems=[noting(calls, "ping", Phase.RULES, on=Ping), noting(calls, "shift", Phase.RULES, on=Shifted)]
    )
    world.step()
    world.emit(Ping("test"))
    world.restore(world.snapshot())
    world.step()
    assert calls == ["ping", "shift", "ping"]


@pytest.mark.parametrize(
    "meet_need", [lambda world: world.spawn(Weather()), lambda world: world.resource(Weather)]
)
def test_a_need_that_is_met_stays_met_when_a_system_is_added(meet_need):
    calls = []
    world = World(systems=[noting(calls, name, Phase.RULES, needs=Weather) for name in ("first", "second")])
    meet_need(world)
    world.schedule.add(noting(calls, "rare", Phase.RULES, needs=Rare))
    world.despawn(world.spawn(Rare()))
    world.schedule.add(noting(calls, "added", Phase.RULES))
    world.step()
    assert calls == ["first", "second", "added"]


def test_a_resource_that_is_set_again_runs_its_systems_once_and_removed_not_at_all():
    calls = []
    world = World(systems=[noting(calls, name, Phase.RULES, needs=Weather) for name in ("first", "second")])
    world.set_resource(Weather()), world.set_resource(Weather(1))
    world.step()
    world.resources.remove(Weather)
    world.step()
    assert calls == ["first", "second"]


def test_systems_added_in_a_tick_run_from_the_next_in_a_clone_too():
    calls, twins = [], []

    def hire(world):
        if world.tick == 0:
            world.schedule.add(noting(calls, "first", Phase.RULES))
            world.schedule.add(noting(calls, "second", Phase.RULES))
            twins.append(world.clone())

    world = World(systems=[hire])
    world.step()
    assert calls == []
    world.step()
    assert calls == ["first", "second"]
    assert len(twins[0].schedule.systems) == 3


def test_a_restore_removes_a_processor_that_was_added_in_play():
    class Idle(esper.Processor):
        def process(self):
            pass

    world = World(systems=[lambda world: world.schedule.add(Idle())])
    saved = world.snapshot()
    world.step()
    with world:
        assert esper.get_processor(Idle) is not None
    world.restore(saved)
    with world:
        assert esper.get_processor(Idle) is None


def test_a_run_of_other_systems_leaves_the_schedule_as_it_was():
    calls = []
    world = World(systems=[noting(calls, "cells", Phase.MOVE, each_cell=True)])
    world.run(lambda world: world.schedule.between_cells())
    assert calls == []
    world.schedule.between_cells()
    assert calls == ["cells"]


def test_the_first_place_of_a_system_that_fits_can_be_asked():
    world = World(systems=[noting([], "", phase) for phase in (Phase.INPUT, Phase.MOVE, Phase.MOVE)])
    assert world.schedule.first_place(lambda each: each.phase is Phase.MOVE) == 1
    assert world.schedule.first_place(lambda each: False) > 2


def test_a_freeze_is_over_in_a_world_restored_to_its_last_tick():
    world = World()
    world.schedule.freeze(1)
    world.step(), world.step()
    assert not world.clone().frozen


def test_a_system_that_is_run_alone_in_a_freeze_hears_an_event_once():
    world, heard = World(), []
    world.schedule.freeze(9)
    world.run(lambda world: heard.extend(world.events(Ping)), ticks=4, events=[Ping("test")])
    assert heard == [Ping("test")]


def test_processors_added_in_one_tick_all_run_once_in_the_next():
    calls = []

    class Note(esper.Processor):
        def process(self):
            calls.append(self)

    first, second = Note(), Note()

    def hire(world):
        if world.tick == 0:
            world.schedule.add(first)
            esper.add_processor(second)

    world = World(systems=[hire])
    world.step(), world.step()
    with world:
        esper.process()
    assert calls == [first, second] * 2


def test_a_processor_that_keeps_parts_of_its_world_acts_on_the_clone_that_it_runs_in():
    @resource
    class Bank:
        coins: int = 0

    class Earn(esper.Processor):
        def __init__(self, world):
            self.world, self.variables, self.bank = world, world.variables, world.resource(Bank)

        def process(self):
            self.world.spawn(Position())
            self.variables["score"] += 1
            self.bank.coins += 1

    def earnings(each):
        return each.count(Position), each.variables["score"], each.resource(Bank).coins

    world = World()
    with world:
        esper.add_processor(Earn(world))
    twin = world.clone()
    twin.step(), twin.step(), world.step()
    assert [earnings(world), earnings(twin)] == [(1, 1, 1), (2, 2, 2)]


def test_a_games_own_code_wakes_the_built_in_systems_that_watch_for_changes():
    def ran():
        return [each.name for each in world.schedule.step_by_system()]

    watcher = replace(movement, on=(Restructured,), needs=None)
    world = World(systems=[watcher])
    assert [ran(), ran()] == [[watcher.name], []]
    with world:
        pass
    assert ran() == [watcher.name]


@pytest.mark.parametrize(
    ("phase", "deed", "calls_wanted"),
    [
        (Phase.RULES, lambda world: setattr(world.get(1, Position), "x", 1), ["think", "collide", "collide"]),
        (Phase.RULES, lambda world: world.spawn(Position()), ["think", "collide"]),
        (Phase.MOVE, lambda world: setattr(world.get(1, Position), "x", 1), ["think", "collide"]),
    ],
    ids=["a move after collision", "a spawn", "a move before collision"],
)
def test_in_a_game_of_turns_only_collision_runs_again_and_only_for_a_later_move(phase, deed, calls_wanted):
    calls = []
    others = [noting(calls, each.name.lower(), each, each_cell=True) for each in (Phase.THINK, Phase.COLLIDE)]
    world = World(systems=[*others, system(phase)(deed)], rate=1)
    world.spawn(Position())
    world.space.take_arrivals()
    world.step()
    assert calls == calls_wanted
