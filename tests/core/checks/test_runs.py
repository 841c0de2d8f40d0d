import pytest

from ecs_games import RIGHT, Blocked, Collider, Hidden, Kind, Player, Position, Touched, Velocity
from ecs_games.components import Pushable
from ecs_games.core.checks.runs import runs_of


class Fuse:
    pass


def misses(world, ask, **options):
    """Why a system that asks this of the world finds nothing."""
    world.run(lambda world: ask(world), **options)
    return [each.partition(": ")[2] for each in world.cache.get(runs_of)[-1].misses()]


def test_a_system_in_a_run_gets_the_same_answers_as_in_a_tick(world):
    def ask(world):
        return (
            world.query(Position, without=Hidden, among=[1, 2]),
            world.every(Hidden),
            world.touches(Hidden, Position),
            world.bumps(Hidden, "edge"),
            [action in world.controls.pressed for action in ("fire", "jump")],
        )

    answers, world.schedule.actions = [], ("fire", "jump")
    world.spawn(Position()), world.spawn(Position(), Hidden()), world.spawn(Position())
    events = [Touched(1, 2), Blocked(2, None, RIGHT), Blocked(2, 3, RIGHT)]
    world.run(lambda world: answers.append(ask(world)), press="fire", events=events)
    assert answers == [([(1, Position())], [2], [(2, 1)], [(2, None)], [True, False])]


@pytest.mark.parametrize(
    ("ask", "reasons"),
    [
        (lambda world: world.query(Position), []),
        (lambda world: world.every(Position), []),
        (lambda world: world.query(Player, among=[1]), []),
        (lambda world: world.every(Player), ["no entity has Player"]),
        (lambda world: world.query(Player, Velocity, Kind), ["no entity has Player, Velocity or Kind"]),
        (lambda world: world.query(Position, Fuse), ["it wants Position and Fuse, and Fuse#3 has no Position"]),
        (
            lambda world: world.query(Fuse, without=Hidden),
            ["it wants Fuse, and Fuse#3 is left out for its Hidden"],
        ),
        (
            lambda world: world.query(Player) or world.spawn(Player()),
            ["it wants Player, and Player#4 had that only afterwards"],
        ),
        (
            lambda world: world.every(type("Fuse", (), {})),
            [f"no entity has Fuse (there is another class called Fuse, from {__name__})"],
        ),
    ],
)
def test_a_query_that_found_nothing_is_explained(world, ask, reasons):
    world.spawn(Position(), Collider(), Pushable()), world.spawn(Position()), world.spawn(Fuse(), Hidden())
    assert misses(world, ask) == reasons


def test_a_query_that_found_something_in_any_tick_needs_no_explanation(world):
    world.spawn(Fuse())
    assert misses(world, lambda world: [world.despawn(each) for each in world.every(Fuse)], ticks=2) == []


@pytest.mark.parametrize(
    ("other", "events", "reason"),
    [
        (Fuse, [], "no Touched event came for world.touches"),
        (Hidden, [Touched(1, 2)], "no entity has Hidden"),
        ("hidden", [Touched(1, 2)], "there is no hidden"),
        ((Fuse, "edge"), [Touched(1, 2)], None),
        ("anything", [Touched(1, 2)], None),
    ],
)
def test_touches_that_found_nothing_is_explained(world, other, events, reason):
    world.spawn(Player()), world.spawn(Fuse())
    found = misses(world, lambda world: world.touches(Player, other), events=events)
    assert [each.partition(";")[0] for each in found] == ([reason] if reason else [])


@pytest.mark.parametrize(
    ("parts", "is_a_wall"),
    [
        ([Collider()], True),
        ([Collider("sensor")], False),
        ([Collider(admits=(Player,))], False),
        ([Collider(), Pushable()], False),
    ],
)
def test_waiting_to_touch_a_wall_is_pointed_to_bumps(world, parts, is_a_wall):
    world.spawn(Player()), world.spawn(Kind("rock"), *parts)
    [reason] = misses(world, lambda world: world.touches("rock", Player))
    assert reason.endswith('write world.bumps(Player, "rock")') == is_a_wall


def test_asking_for_an_action_that_the_game_lacks_is_explained(world):
    world.schedule.actions = ("fire",)
    found = misses(world, lambda world: ["fire" in world.controls.pressed, "fier" in world.controls.held])
    assert found == ['no action "fier"; did you mean "fire"?']
