import pytest

from ecs_games import (
    AI,
    LEFT,
    RIGHT,
    UP,
    Collider,
    Game,
    Hidden,
    Look,
    Moved,
    Player,
    Position,
    Touched,
    Velocity,
    component,
    effects,
    state,
)
from ecs_games.components import CELL, Lifetime
from ecs_games.explaining import comparison, report_on
from ecs_games.systems import expire, expire_given, grow_old, movement, run_timers
from ecs_games.testing import picture


@component
class Fuse:
    seconds: int = 3
    burnt: int = state(0)


def test_a_component_prints_the_fields_that_can_be_set():
    assert repr(Velocity((0, -1), progress=5)) == "Velocity(heading=UP, speed=5.0, motion='glide')"
    assert "of=Fuse" in repr(AI(of=Fuse))
    assert "ways=(UP, LEFT, DOWN, RIGHT)" in repr(AI())
    assert [repr(Fuse()), repr(Fuse(burnt=1))] == ["Fuse(seconds=3)", "Fuse(seconds=3, burnt=1)"]


def test_a_cell_is_not_taken_for_a_direction():
    assert repr(Moved(1, (0, 0), (1, 0), (1, 0))).endswith("end=(1, 0), direction=RIGHT)")
    assert comparison("==", (1, 0), (0, 1)) is None
    assert comparison("==", [(1, 0)], [UP, LEFT])[0] == "[RIGHT] == [UP, LEFT]"


def test_a_world_says_what_it_holds(world_from):
    world = world_from("#@$$.#", "sokoban")
    assert repr(world).startswith("<World 6 by 1, playing at tick 0: 2 wall, 2 ")


def test_a_large_world_lists_only_what_moves_or_is_rare(world_from):
    world = world_from("#########\n#@ $ .  #\n#########", "sokoban")
    listed = [line.split()[0].partition("#")[0] for line in report_on(world) if line.startswith("  ")]
    assert listed[:4] == ["keeper", "crate", "goal", "and"]


def test_a_mover_shows_its_progress_and_target(world):
    world.spawn(Position(), Velocity(RIGHT, progress=CELL // 4), AI("target", target=(3, 4)))
    line = list(report_on(world))[1]
    assert "speed=5, 25% of the way across its cell" in line and "target=(3, 4)" in line


def test_the_events_of_every_tick_of_a_run_can_be_read(world):
    world.spawn(Position(), Velocity(RIGHT, speed=60))
    world.run(movement, ticks=2)
    world.run(movement, ticks=3)
    assert [step.end for step in world.events.of_run(Moved)] == [(3, 0), (4, 0), (5, 0)]
    assert len(world.events(Moved)) == 1
    assert "  Moved(entity=Velocity#1, start=(2, 0), end=(3, 0), direction=RIGHT)" in report_on(world)


def test_a_system_that_matched_nothing_is_explained(world):
    def burn(world):
        world.query(Position, Fuse, without=Hidden)

    def defuse(world):
        world.touches(Player, Fuse)

    def first_line(system):
        twin = world.clone()
        twin.run(system, events=[Touched(1, 2)])
        return next(report_on(twin))

    assert first_line(burn) == "burn matched nothing: no entity has Position or Fuse"
    world.spawn(Position())
    bomb = world.spawn(Fuse())
    assert first_line(burn).endswith("it wants Position and Fuse, and Fuse#2 has no Position")
    assert first_line(defuse) == "defuse matched nothing: no entity has Player"
    world.add(bomb, Position())
    assert first_line(burn).startswith("<World")
    world.add(bomb, Hidden())
    assert first_line(burn).endswith("Fuse#2 is left out for its Hidden")


def test_entities_with_no_kind_differ_in_a_picture(world_from):
    world = world_from("@    ", kinds={"@": [Player()], "$": [Look("star"), Hidden()]})
    for x, components in enumerate([[Fuse()], [Look("key")], [Look("star"), Hidden()], [Player()]], 1):
        world.spawn(Position(x, 0), *components)
    assert picture(world) == "@Fk$@"


def hints(world):
    lines = list(report_on(world))
    return lines[: lines.index(repr(world))]


def defuse(world):
    world.touches(Player, Fuse)
    world.touches(Player, Hidden)


def test_a_want_of_events_is_told_from_a_want_of_entities(world):
    hero, bomb = world.spawn(Player()), world.spawn(Fuse())
    twin = world.clone()
    twin.run(defuse)
    [hint] = hints(twin)
    assert hint.startswith("defuse matched nothing: no Touched event came for world.touches; run collision")
    world.run(defuse, events=[Touched(hero, bomb)])
    assert hints(world) == []


def test_a_wait_to_touch_a_solid_is_explained(world):
    world.spawn(Player()), world.spawn(Fuse(), Collider())
    world.run(defuse)
    assert hints(world)[0].endswith("never touches it; write world.bumps(Player, Fuse)")


def test_what_is_pending_is_named_with_the_system_that_brings_it(world):
    def light(world):
        if not world.tick:
            effects.wait(world, 0.1, effects.shake)
            effects.later(world, 0.1, Touched(1, 2))
            effects.give(world, world.spawn(Player(), Lifetime(9)), Fuse(), seconds=9)

    twin = world.clone()
    world.run(light, ticks=10)
    assert [line.replace("for it to come, ", "").split(" from ")[0] for line in hints(world)] == [
        "still pending: shake, Touched; add run_timers",
        "still pending: the end of fuse; add expire_given",
        "still pending: the Lifetime of Fuse; add grow_old and expire",
    ]
    twin.run(light, run_timers, expire_given, grow_old, expire, ticks=2)
    assert hints(twin) == []


def test_an_action_that_the_game_lacks_is_not_passed_over(world_from):
    def drop(world):
        world.variables["score"] += ("bmob" in world.controls.pressed) + ("bomb" in world.controls.held)

    world = world_from("@", Game("g", legend={"@": [Player()]}, keys={"bomb": "space"}))
    with pytest.raises(ValueError, match=r'no action "space"; use one of .*bomb'):
        world.run(drop, press="space")
    world.run(drop, press="+bomb")
    assert world.variables["score"] == 1 and type(world.controls.held) is tuple
    assert hints(world) == ['drop asks for what cannot be pressed: no action "bmob"; did you mean "bomb"?']
