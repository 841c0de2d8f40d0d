import gc
import re
import weakref
from dataclasses import dataclass
from pathlib import Path

import pytest

from ecs_games import Phase, Position, World, component, resource, system
from ecs_games.core.dice import Dice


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


def test_commands_tap_hold_release_and_click(world):
    world.step("fire", "+left", "@3,4")
    assert (world.controls.pressed, world.controls.held, world.controls.clicks) == (
        ("fire", "left"),
        ("left",),
        ((3, 4),),
    )
    world.step()
    assert (world.controls.pressed, world.controls.held, world.controls.clicks) == ((), ("left",), ())
    world.step("-left")
    assert world.controls.held == ()


def test_resources_belong_to_their_world():
    first, second = World(), World()
    first.resource(Weather).rain = 3
    assert (first.resource(Weather).rain, second.resources.find(Weather)) == (3, None)


def test_an_exception_names_the_system_and_the_tick():
    def shaky(world):
        return 1 / (2 - world.tick)

    world = World(systems=[shaky])
    world.step(), world.step()
    with pytest.raises(ZeroDivisionError, match="in the system shaky, at tick 2"):
        world.step()


def test_a_dropped_world_is_freed():
    world = World(systems=[lambda world: world.spawn(Position())])
    world.step()
    gone = weakref.ref(world)
    del world
    gc.collect()
    assert gone() is None


def test_the_dice_are_splitmix64():
    dice = Dice(1234567)
    assert [dice.below(2**64) for _ in range(2)] == [6457827717110365317, 3203168211198807973]


def test_a_new_world_has_one_life_on_the_first_level(world):
    assert world.variables == {"score": 0, "lives": 1, "level": 1}


def test_every_public_name_of_a_world_is_in_the_manual(world):
    manual = (Path(__file__).parents[2] / "docs/python.md").read_text("utf-8")
    shown = set(re.findall(r"`(?:world\.)?(\w+)", "\n".join(re.findall(r"^\| `world\..*?\|", manual, re.M))))
    assert {name for name in dir(world) if not name.startswith("_")} - shown == set()


def test_merging_variables_refuses_a_fraction_too(world):
    with pytest.raises(TypeError, match="whole number"):
        world.variables |= {"score": 1.5}
