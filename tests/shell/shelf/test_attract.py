from collections import Counter

import pytest

from ecs_games import Cue, Moved
from ecs_games.shell.shelf.attract import attract_world


def roam(lane, ticks):
    world, turns, lengths, bursts, before = attract_world(1, lane), Counter(), set(), 0, {}
    for _ in range(ticks):
        world.step()
        lengths.add(world.count("segment"))
        bursts += bool(world.events(Cue))
        for step in world.events(Moved):
            (x, y), (dx, dy) = before.get(step.entity, step.direction), step.direction
            turns[x * dy - y * dx] += 1
            before[step.entity] = step.direction
    return [turns[side] / turns.total() for side in (-1, 0, 1)], lengths, bursts


def test_in_the_open_it_goes_straight_on_seven_times_in_ten():
    assert roam((200, 200), 30_000)[0] == pytest.approx([0.15, 0.7, 0.15], abs=0.03)


def test_in_its_lane_it_is_cornered_now_and_then_and_returns():
    _, lengths, bursts = roam((52, 4), 10_000)
    assert (lengths, 3 < bursts < 25) == ({0, 12}, True)
