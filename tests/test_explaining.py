from ecs_games import AI, LEFT, RIGHT, UP, Hidden, Look, Moved, Player, Position, Velocity, component, state
from ecs_games.explaining import comparison, report_on
from ecs_games.systems import movement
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
        twin.run(system)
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
