import gc
import pickle
import re
import weakref
from pathlib import Path

import pytest

from ecs_games import Collider, GameError, Hidden, Kind, Look, Phase, Position, Signal, World, resource, system
from ecs_games.core import limits
from ecs_games.core.world import just_removed


@resource
class Weather:
    rain: int = 0


def test_resources_belong_to_their_world():
    first, second = World(), World()
    first.resource(Weather).rain = 3
    assert (first.resource(Weather).rain, second.resources.find(Weather)) == (3, None)


def test_a_dropped_world_is_freed():
    world = World(systems=[lambda world: world.spawn(Position())])
    world.step()
    gone = weakref.ref(world)
    del world
    gc.collect()
    assert gone() is None


def test_every_public_name_of_a_world_is_in_the_manual(world):
    manual = (Path(__file__).parents[2] / "docs/python.md").read_text("utf-8")
    shown = set(re.findall(r"`(?:world\.)?(\w+)", "\n".join(re.findall(r"^\| `world\..*?\|", manual, re.M))))
    assert {name for name in dir(world) if not name.startswith("_")} - shown == set()


def test_a_missing_entity_has_nothing_and_removing_from_it_does_nothing(world):
    world.remove(9, Position)
    assert (world.exists(9), world.has(9, Position), world.cell_of(9)) == (False, False, None)


def test_what_an_entity_has_can_be_asked_by_class_tuple_or_name(world):
    placed, hidden = world.spawn(Position(1, 2)), world.spawn(Hidden())
    assert [world.cell_of(each) for each in (placed, hidden)] == [(1, 2), None]
    assert [world.has(each, (Collider, Hidden)) for each in (placed, hidden)] == [False, True]
    assert [world.matches(each, "hidden") for each in (placed, hidden)] == [False, True]
    assert [world.at(1, 2, each) for each in (Position, Hidden, Look)] == [(placed,), (), ()]


def test_near_reaches_equally_far_in_every_direction(world):
    cells = [(x, y) for y in range(7) for x in range(7)]
    for cell in cells:
        world.spawn(Position(*cell))
    found = [world.cell_of(each) for each in world.near(Position(3, 3), 2)]
    assert found == [(x, y) for x, y in cells if abs(x - 3) + abs(y - 3) <= 2]


def test_a_kinds_formulas_are_worked_out_for_each_new_entity(world):
    kind = Kind("ghost", formulas=(lambda world, entity: world.add(entity, Hidden()),))
    assert [world.place(kind, 0, 0), world.place(kind, 1, 0)] == world.every(Hidden)


def test_only_so_many_entities_can_be_placed_in_one_cell(world, monkeypatch):
    monkeypatch.setattr(limits, "PILE", 2)
    coin = Kind("coin")
    world.place(coin, 0, 0), world.place(coin, 0, 0), world.place(coin, 1, 0)
    with pytest.raises(GameError, match="2 entities are piled up at 0,0"):
        world.place(coin, 0, 0)


def test_what_a_system_despawns_is_remembered_for_that_tick(world):
    entities = [world.spawn(Position(x, 0)) for x in range(2)]
    with world:
        for entity in entities:
            world.despawn(entity)
    assert just_removed(world) == {entity: {Position: Position(x, 0)} for x, entity in enumerate(entities)}
    world.step()
    assert just_removed(world) == {}


def test_a_seed_is_taken_as_a_64_bit_number():
    states = [World(**settings).random.state for settings in ({}, {"seed": 7}, {"seed": -1})]
    assert states == [0, 7, 2**64 - 1]


def test_seconds_are_rounded_to_ticks():
    assert (World().ticks(0.16), World(rate=1).ticks(3)) == (10, 3)


def test_a_run_gives_presses_and_events_to_its_first_tick_and_logs_every_tick(world):
    seen = []

    def note(world):
        seen.append((world.controls.pressed, len(world.events(Signal))))
        world.emit(Weather(world.tick))

    assert world.run(note, ticks=2, press="fire", events=[Signal("bell")]) is None
    assert seen == [(("fire",), 1), ((), 0)]
    assert world.events.of_run(Weather) == [Weather(0), Weather(1)]


def test_a_run_passes_time_unless_it_only_draws(world):
    @system(Phase.RENDER)
    def clock(world, canvas):
        canvas.circle(world.tick, 0, 1)

    assert world.run(clock, ticks=2).overlays == ((0, 0, 1, "white"),)
    assert world.run(lambda _: None, clock, ticks=2).overlays == ((2, 0, 1, "white"),)
    world.run(ticks=2)
    assert world.tick == 4


@pytest.mark.parametrize("copy", [World.clone, lambda world: pickle.loads(pickle.dumps(world))])
def test_a_copy_has_the_settings_of_the_original(copy):
    world = World(4, 3, rate=1, kinds={"coin": Kind("coin")}, component_types={"wet": Weather})
    world.schedule.actions = ("fire",)
    twin = copy(world)
    assert (twin.board, twin.rate, twin.kinds) == (world.board, 1, {"coin": Kind("coin")})
    assert (twin.component_types, twin.schedule.actions) == ({"wet": Weather}, ("fire",))
