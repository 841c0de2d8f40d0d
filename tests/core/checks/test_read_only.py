import esper
import pytest

from ecs_games import (
    Game,
    GameError,
    Hidden,
    Phase,
    Player,
    Playthrough,
    Position,
    Restructured,
    Signal,
    bot,
    component,
    gauge,
    resource,
    system,
)
from ecs_games.components import Edges
from ecs_games.core.checks.read_only import read_only
from ecs_games.systems import render


@component
class Health:
    hp: int = 3


@resource
class Weather:
    rain: int = 0


@system(on=Restructured)
def count_changes(world):
    world.variables["score"] += 1


@pytest.fixture(params=["drawing", "gauge", "bot"])
def watched(request):
    """A game in which one part that may only look does this on its sixth call, and how to call that part."""

    def watched(deed):
        def meddle(world, canvas=None):
            if world.tick == 5:
                deed(world)
            return ""

        declare = {"drawing": system(Phase.RENDER), "gauge": gauge, "bot": bot(Player)}[request.param]
        hud = ["meddle"] if request.param == "gauge" else []
        kinds, parts = {"hero": [Player(), Health()]}, [declare(meddle), count_changes]
        play = Playthrough(Game("g", levels="@ \n", legend={"@": "hero"}, kinds=kinds, parts=parts, hud=hud))
        for _ in range(8):
            play.step(*play.bot_commands())
            render(play.world)
        return play.world.digest()

    return watched


@pytest.mark.parametrize(
    "deed",
    [
        lambda world: setattr(world.get(1, Health), "hp", 0),
        lambda world: setattr(world.get(1, Position), "x", 1),
        lambda world: world.add(1, Hidden()),
        lambda world: world.despawn(world.spawn(Health())),
        lambda world: esper.create_entity(Health()),
        lambda world: world.variables.update(score=99),
        lambda world: world.emit(Signal("bell")),
        lambda world: world.schedule.freeze(3),
        lambda world: setattr(world, "status", "won"),
        lambda world: setattr(world.controls, "held", ("left",)),
    ],
)
def test_a_change_is_refused_at_the_part_that_makes_it(watched, deed):
    with pytest.raises(GameError, match=r"test_read_only.py:\d+: meddle changes the world"):
        watched(deed)


@pytest.mark.parametrize(
    "deed",
    [
        lambda world: world.random.below(6),
        lambda world: world.resource(Weather),
        lambda world: world.set_resource(Weather(5)),
        lambda world: world.clone().step("right"),
    ],
)
def test_dice_new_resources_and_looking_ahead_are_harmless(watched, deed):
    assert watched(deed) == watched(lambda world: None)


def test_a_large_world_is_still_checked_though_not_on_every_call(world):
    @system(Phase.RENDER)
    def meddle(world, canvas):
        world.get(1, Health).hp += 1

    def is_refused():
        try:
            with read_only(world, meddle):
                meddle(world, None)
        except GameError:
            return True
        return False

    world.spawn(Health()), world.set_resource(Weather("rain" * 2500))
    assert [is_refused() for _ in range(7)] == [True, False, False, True, False, False, True]


def test_replacing_a_frozen_resource_is_refused(world):
    meddle = system(Phase.RENDER)(lambda world, canvas: world.set_resource(Edges("wrap")))
    world.set_resource(Edges())
    with pytest.raises(GameError, match="changes the world"), read_only(world, meddle):
        meddle(world, None)
