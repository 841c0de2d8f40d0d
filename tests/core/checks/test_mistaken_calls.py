"""Calls that a beginner writes, each of which must be refused with its remedy."""

import pytest

from ecs_games import (
    LEFT,
    Collider,
    GameError,
    Playthrough,
    Position,
    Touched,
    Velocity,
    World,
    board,
    resource,
)
from ecs_games.components import Hunter
from ecs_games.explaining import report_on
from ecs_games.systems import collision, movement


@resource
class Fuel:
    litres: int


MISTAKES = {
    "write a loop": lambda world, hero: world.despawn(world.at(1, 1)),
    "rows of a query": lambda world, hero: world.get(world.query(Position)[0], Position),
    "comes first in a row": lambda world, hero: world.find(world.get(hero, Position), Position),
    "the entity first": lambda world, hero: world.get(Position, hero),
    "one by one": lambda world, hero: world.spawn((Position(2, 2), Velocity())),
    r"Position\(\*cell\)": lambda world, hero: Position((2, 2)),
    r"set_resource\(Fuel": lambda world, hero: world.resource(Fuel),
    "cannot be -1 by 3": lambda world, hero: World(-1, 3),
    "cannot be 3 by 2.5": lambda world, hero: World(3, 2.5),
    "and not list": lambda world, hero: world.run([movement, collision]),
    "without calling it": lambda world, hero: world.run(movement(world)),
    "no level 0": lambda world, hero: Playthrough("sokoban", first=0),
    "write ticks=3": lambda world, hero: world.run(movement, 3),
    "ticks cannot be -1": lambda world, hero: world.run(movement, ticks=-1),
    "ticks cannot be 1.5": lambda world, hero: world.run(movement, ticks=1.5),
    "in one string": lambda world, hero: world.run(movement, press=LEFT),
    r"events=\[Touched": lambda world, hero: world.run(movement, events=Touched(hero, hero)),
    "name of an action": lambda world, hero: world.step(LEFT),
    'not "right"': lambda world, hero: board.step(world, hero, "right"),
    'not "left"': lambda world, hero: board.can_step(world, hero, "left"),
    "has no Position": lambda world, hero: board.step(world, world.spawn(Velocity()), LEFT),
}


@pytest.mark.parametrize(("remedy", "call"), MISTAKES.items(), ids=MISTAKES)
def test_a_mistaken_call_is_refused(world, remedy, call):
    hero = world.spawn(Position(1, 1))
    with pytest.raises((TypeError, ValueError, KeyError), match=remedy):
        call(world, hero)
    assert world.cell_of(hero) == (1, 1)


def set_score(world):
    world.score = 100


def add_to_score(world):
    world.score += 1


@pytest.mark.parametrize("mistake", [set_score, add_to_score])
def test_the_score_is_no_attribute(world, mistake):
    with pytest.raises((AttributeError, GameError), match=r'write world.variables\["score"\]'):
        world.run(mistake)
    assert not hasattr(world, "score")


def test_collision_is_not_said_to_have_missed_what_it_found(world):
    world.spawn(Position(1, 1)), world.spawn(Position(1, 1), Velocity(), Hunter())
    world.run(collision)
    assert next(report_on(world)) == "<World 100 by 100, playing at tick 1: 1 Position, 1 Hunter>"


def test_despawning_the_edge_that_was_bumped_does_nothing(world):
    hero = world.spawn(Position(1, 1))
    world.despawn(None)
    assert world.entities() == [hero]


def test_a_heading_may_be_a_list(world):
    world.spawn(Position(1, 1), Velocity([0, 0], speed=60))
    world.run(movement)
    assert world.events.run_log == []


@pytest.mark.parametrize("admitted", [Velocity, "velocity"])
def test_a_door_may_admit_one_selector_with_no_tuple(world, admitted):
    world.spawn(Position(0, 0), Collider(admits=admitted))
    walker, stone = world.spawn(Position(1, 0), Velocity()), world.spawn(Position(1, 0))
    assert [board.can_step(world, each, LEFT) for each in (walker, stone)] == [True, False]
