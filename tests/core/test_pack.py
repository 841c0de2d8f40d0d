"""A game's own parts are added by a Pack, as the built-in ones are."""

import pickle
from pathlib import Path
from types import ModuleType

import esper
import pytest

from ecs_games import (
    AI,
    DOWN,
    RIGHT,
    Game,
    Pack,
    Phase,
    Playthrough,
    Position,
    Velocity,
    World,
    component,
    condition,
    place,
    system,
)
from ecs_games.core.pack import STANDARD
from ecs_games.core.schedule.system import System
from ecs_games.systems import SYSTEMS
from ecs_games.testing import TestGame


def start(*parts, **settings):
    kinds = {"hero": {"player": True}, "coin": {"look": "dot"}}
    legend = {"@": "hero", "$": "coin", ".": []}
    pack = Pack("mine", *parts)
    game = Game("g", levels="@....\n", legend=legend, kinds=kinds, clock="turn", parts=[pack], **settings)
    return TestGame(Playthrough(game))


def test_a_pack_can_add_a_place():
    @place
    def beyond(firing):
        x, y = esper.component_for_entity(firing.entity, Position).cell
        return [(x + 2, y), (x + 3, y)]

    game = start(beyond, rules=[{"who": "hero", "after": 1, "do": "spawn coin at beyond"}])
    game.tick(2)
    assert game.picture == "@ $$"


def test_a_packs_condition_takes_arguments_and_is_checked_as_things_move():
    @condition
    def past(firing, column: int):
        return firing.world.get(firing.world.every("hero")[0], Position).x > column

    game = start(past, win="past 2 and score == 0")
    game.moves("rr")
    assert game.status == "playing"
    game.moves("r")
    assert game.status == "won"


def test_what_is_not_declared_cannot_be_part_of_a_pack():
    with pytest.raises(TypeError, match="declare it with @component"):
        Pack("mine", start)


@pytest.mark.parametrize(("steers", "heading"), [(True, RIGHT), (False, DOWN)])
def test_steering_leaves_alone_what_has_a_component_that_steers(world, steers, heading):
    @component(steers=steers)
    class Charmed:
        pass

    mover = world.spawn(Position(5, 5), Velocity(RIGHT), AI("target", target=(5, 50)), Charmed())
    twin = world.clone()
    world.step(), twin.step()
    assert world.get(mover, Velocity).heading == twin.get(mover, Velocity).heading == heading
    world.remove(mover, Charmed)
    world.step()
    assert world.get(mover, Velocity).heading == DOWN


@pytest.mark.parametrize(("each_cell", "columns"), [(True, [0, 1, 2]), (False, [0])])
def test_an_each_cell_system_sees_every_cell_that_a_fast_mover_leaves(each_cell, columns):
    seen = []
    note = system(Phase.THINK, each_cell=each_cell)(lambda world: seen.append(world.get(1, Position).x))
    world = World(systems=[*SYSTEMS, note])
    world.spawn(Position(), Velocity(RIGHT, speed=180))
    world.step()
    assert (seen, world.get(1, Position).x) == (columns, 3)


def test_a_pack_takes_the_kinds_and_signals_of_other_packs_once_each():
    inner = Pack("inner", kinds={"coin": {}}, signals=["ring", "open"])
    outer = Pack("outer", inner, inner, kinds="kinds.toml", signals=["shut", "open"])
    assert outer.signals == ["shut", "open", "ring"]
    assert outer.kinds == [Path(__file__).parent / "kinds.toml", {"coin": {}}]
    assert (outer.name, outer.built_in, STANDARD.built_in) == ("outer", False, True)


def test_a_pack_takes_from_a_module_only_what_that_module_defines():
    module = ModuleType("garden")
    exec(
        "from ecs_games import *\nfrom ecs_games.systems import movement\n"
        "@component\nclass Seed: ...\nclass Plain: ...\n@system()\ndef grow(world): ...",
        vars(module),
    )
    pack = Pack("garden", module)
    assert (pack.components, pack.all(System)) == ({"seed": module.Seed}, [module.grow])


def test_a_copied_world_still_has_the_standard_pack():
    assert pickle.loads(pickle.dumps(World())).pack is STANDARD
