from dataclasses import dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecs_games import GameError, Moved, Phase, Signal, World, resource, state, system
from ecs_games.core import limits

TICKS = 12


@dataclass
class Ping:
    tick: int
    sender: str


@resource
class Heard:
    pings: list = state([])


def listener(name, phase, **options):
    def listen(world):
        world.resource(Heard).pings += [(name, each.tick, each.sender) for each in world.events(Ping)]

    return system(phase, **options)(listen)


LISTENERS = {
    f"{phase.name} {kind}": listener(f"{phase.name} {kind}", phase, **options)
    for phase in (Phase.INPUT, Phase.RULES)
    for kind, options in {"plain": {}, "restless": {"while_frozen": True}, "sleepy": {"on": Ping}}.items()
}
ticks = st.sets(st.integers(0, TICKS - 1))


@given(ticks, ticks, st.dictionaries(st.integers(0, TICKS - 1), st.integers(1, 3)), ticks, ticks, ticks)
def test_each_event_is_heard_once(inside, outside, freezes, rewinds, clones, hirings):
    @system(Phase.MOVE, while_frozen=True)
    def send(world):
        if world.tick in inside:
            world.emit(Ping(world.tick, "inside"))
        if world.tick in hirings:
            for _ in range(3):
                world.schedule.add(lambda _: None, Phase.START if world.tick % 2 else Phase.INPUT)
        world.schedule.freeze(freezes.get(world.tick, 0))

    world = World(systems=[send, *LISTENERS.values()])
    for tick in range(TICKS + 6):
        if tick in outside:
            world.emit(Ping(tick, "outside"))
        if tick in rewinds:
            saved = world.snapshot()
            for _ in range(3):
                world.step()
            world.restore(saved)
        world = world.clone() if tick in clones else world
        world.step()
    sent = [(tick, "inside") for tick in inside] + [(tick, "outside") for tick in outside]
    assert sorted(world.resource(Heard).pings) == sorted((name, *each) for name in LISTENERS for each in sent)


@pytest.mark.parametrize("phase", [Phase.INPUT, Phase.RULES, None], ids=["earlier", "later", "between ticks"])
@pytest.mark.parametrize("freeze", [0, 3])
def test_a_system_hears_a_chain_of_its_own_events(phase, freeze):
    heard = []

    @system(Phase.MOVE)
    def chain(world):
        for ping in world.events(Ping):
            heard.append(ping.tick)
            if ping.tick < 3:
                world.emit(Ping(ping.tick + 1, "chain"))

    def light(world):
        if world.tick == 1:
            world.emit(Ping(0, "light"))

    world = World(systems=[chain, *([system(phase, while_frozen=True)(light)] if phase else [])])
    world.schedule.freeze(freeze)
    for _ in range(8):
        if phase is None:
            light(world)
        world.step()
    assert heard == [0, 1, 2, 3]


def test_clearing_a_list_of_events_does_not_affect_other_systems():
    world = World(
        systems=[lambda w: w.emit(Ping(0, "")), lambda w: w.events(Ping).clear(), listener("last", Phase.RULES)]
    )
    world.step()
    world.events(Ping).clear()
    assert (world.resource(Heard).pings, world.events(Ping)) == ([("last", 0, "")], [Ping(0, "")])


def test_a_chain_of_events_without_end_is_refused(world, monkeypatch):
    def echo(world):
        for ping in world.events(Ping):
            world.emit(ping)

    monkeypatch.setattr(limits, "EVENTS_PER_RUN", 50)
    with pytest.raises(GameError, match="answers each Ping with another"):
        world.run(echo, events=[Ping(0, "")])


def test_a_pending_event_is_heard_after_a_system_is_added_ahead_of_its_reader():
    world = World(systems=[listener("first", Phase.MOVE), lambda w: w.tick or w.emit(Ping(0, "next"))])
    world.step()
    saved = world.snapshot()
    world.schedule.add(lambda _: None, Phase.INPUT)
    for _ in range(2):
        world.step()
        assert world.resource(Heard).pings == [("first", 0, "next")]
        world.restore(saved)


def test_an_each_cell_system_hears_every_kind_of_step_once(sketch):
    heard = []

    @system(Phase.MOVE, on=Moved, each_cell=True, before="lose_footing")
    def listen(world):
        heard.extend(world.events(Moved))

    kinds = {"ant": {"velocity": "right 3"}, "bee": {"falls": 150}, "dog": {"falls": 60}}
    rule = {"every": "1/60", "do": "move coin to right"}
    rows = "bd" + "." * 8 + "/.........." * 5 + "/..a......./c........."
    game = sketch(rows, rule, clock="real", settings={"parts": [listen]}, **kinds)
    game.run(12)
    assert heard == [event for event in game.log if isinstance(event, Moved)]


def test_a_step_that_was_heard_between_cells_is_not_heard_again_after_a_restore(sketch):
    rule = {"after": 1, "who": "ant", "do": "move to right"}
    game = sketch("a..", rule, ant={"trail": "bee 2"})
    game.run()
    game.world.restore(game.world.snapshot())
    assert (game.run(), game.world.count("bee")) == ("ba.", 1)


def test_has_recent_is_true_for_as_long_as_a_system_could_still_hear_an_event():
    world = World()
    assert not world.events.has_recent(Ping)
    world.emit(Ping(0, ""))
    assert [
        world.events.has_recent(Ping),
        *(world.step() or world.events.has_recent(Ping) for _ in range(2)),
    ] == [
        True,
        True,
        False,
    ]


def test_the_events_given_to_a_run_are_heard_with_those_left_from_the_last_tick():
    world = World()
    world.emit(Ping(0, "before"))
    world.run(listener("first", Phase.RULES), events=[Ping(0, "given")])
    assert world.resource(Heard).pings == [("first", 0, "before"), ("first", 0, "given")]


@pytest.mark.parametrize("phase", [Phase.THINK, Phase.COLLIDE], ids=["earlier", "later"])
@pytest.mark.parametrize("hires", [False, True])
def test_a_system_that_runs_between_cells_hears_each_event_once(phase, hires):
    first = system(Phase.INPUT)(lambda world: world.tick or world.emit(Ping(0, "first")))

    @system(Phase.MOVE)
    def move(world):
        for number in () if world.tick else (1, 2, 3):
            world.emit(Ping(number, "move"))
            if number < 3:
                world.schedule.between_cells()
        if hires:
            world.schedule.add(lambda _: None, Phase.INPUT)

    world = World(systems=[first, move, listener("cells", phase, each_cell=True)])
    for _ in range(3):
        world.step()
    assert [number for _, number, _ in world.resource(Heard).pings] == [0, 1, 2, 3]


def test_a_mover_hears_what_is_sent_between_its_cells():
    heard = []

    @system(Phase.MOVE, each_cell=True)
    def move(world):
        pings = world.events(Ping)
        world.schedule.between_cells()
        heard.extend(pings)

    @system(Phase.COLLIDE, each_cell=True)
    def report(world):
        world.emit(Ping(0, "report")), world.emit(Signal("other"))
        world.schedule.between_cells(Phase.COLLIDE)

    World(systems=[move, report]).step()
    assert heard == [Ping(0, "report")]


def test_a_system_does_not_hear_its_own_event_again_along_with_a_later_systems():
    heard = []

    def first(world):
        if world.tick == 0:
            world.emit(Ping(0, "first"))
        heard.extend(each.sender for each in world.events(Ping))

    world = World(systems=[first, lambda world: world.tick or world.emit(Ping(0, "second"))])
    world.step(), world.step()
    assert heard == ["first", "second"]
