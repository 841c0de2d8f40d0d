"""Floods and routes, against searches that ask about every cell."""

import random
from collections import defaultdict

import pytest

from ecs_games import Collider, Position, Velocity, World
from ecs_games.board import nearest, ways_for
from ecs_games.board.paths.portals import moved_by, reach, way_through
from ecs_games.board.paths.routes import one_way_route
from ecs_games.board.paths.ways import flood
from ecs_games.components import COMPASS, Edges, Portal, Pushable, Pusher
from ecs_games.core import limits

EDGES = [Edges(), Edges("wrap"), Edges("wrap", hidden=2), Edges(headroom=2), Edges("wrap", headroom=1)]
TRAVELLERS = [(), (), (), (Pusher(),), (Collider("sensor", cells=((0, 0), (1, 0))),), (Collider(),)]
THINGS = [
    *[(Collider(),)] * 8,
    (Collider(admits=("velocity",)),),
    (Collider(admits=("pusher",)),),
    (Collider(), Pushable()),
    (Collider(cells=((0, 0), (0, 1))),),
    *[(Portal(),)] * 3,
]


def any_board(seed):
    dice = random.Random(seed)
    world = World(dice.randint(1, 8), dice.randint(1, 8))
    world.set_resource(dice.choice(EDGES))
    cells = [(x, y) for x in range(world.board.width) for y in range(world.board.height)]
    for cell in dice.sample(cells, len(cells) // 3):
        world.spawn(Position(*cell), *dice.choice(THINGS))
    world.spawn(Position(*dice.choice(cells)), Collider(), Velocity())
    traveller = world.spawn(Position(*dice.choice(cells)), Velocity(), *dice.choice(TRAVELLERS))
    return dice, world, traveller, [*cells, (2, -4), (-1, 0)]


def exits_through_portals(world, mover, ways, start):
    for way, end in ways[start]:
        found = way_through(world, mover, start, end, ways.despite)
        yield way, moved_by(world, mover, end, found[1]) if found else end


@pytest.mark.parametrize("charted", [1000, 3])
def test_a_flood_finds_the_same_steps_in_the_same_order(charted, monkeypatch):
    monkeypatch.setattr(limits, "BOARD_SIDE", charted)
    for seed in range(150):
        dice, world, traveller, cells = any_board(seed)
        ways, starts = ways_for(world, traveller), dice.sample(cells, 2)
        found, plain = ways.flood(starts), flood(starts, ways.__getitem__)
        assert found.get(cells[0]) == plain.get(cells[0]), seed
        assert list(found.items()) == list(plain.items()) == list(found.whole.items()), seed
        assert found.on_board() == sorted(cell for cell in plain if cell in world.board), seed


def test_a_route_takes_the_first_of_the_shortest_ways():
    for seed in range(300):
        dice, world, traveller, cells = any_board(seed)
        ways, allowed = ways_for(world, traveller), dice.sample(list(COMPASS.values()), dice.randint(2, 4))
        ways_in = defaultdict(list)

        def exits_of(start, about=(world, traveller, ways), allowed=allowed, ways_in=ways_in):
            exits = [each for each in exits_through_portals(*about, start) if each[0] in allowed]
            for way, end in exits:
                ways_in[end].append((way, start))
            return exits

        for away in (False, False, True):
            cell, target = dice.choice(cells[:-2]), dice.choice(cells)
            flood([cell], exits_of)
            steps = flood(ways.covering(target), ways_in.__getitem__)
            options = [(steps[end] * (1 - 2 * away), way, end) for way, end in exits_of(cell) if end in steps]
            best = min(options, key=lambda option: option[0])[1:] if options else None
            assert one_way_route(world, traveller, ways, allowed, cell, target, away) == best, seed


def test_reach_goes_on_foot_and_by_portals():
    for seed in range(150):
        _, world, traveller, cells = any_board(seed)
        ways = ways_for(world, traveller)

        def exits_of(start, world=world, ways=ways):
            return [*ways[start], *exits_through_portals(world, ways.traveller, ways, start)]

        assert set(reach(world, ways, cells[:1])) == set(flood(cells[:1], exits_of)), seed


def test_a_route_follows_a_portal_that_has_moved():
    world, every_way = World(9, 1), tuple(COMPASS.values())
    world.spawn(Position(0, 0), Portal())
    far, ant = world.spawn(Position(7, 0), Portal()), world.spawn(Position(1, 0), Velocity())
    for x in (7, 3):
        world.get(far, Position).x = x
        first = one_way_route(world, ant, ways_for(world, ant), every_way, (1, 0), (8, 0), away=False)
        assert first == ((-1, 0), (x, 0))


def test_a_flood_goes_no_further_than_it_is_asked():
    world = World(200, 200)
    found = ways_for(world, world.spawn(Position(), Velocity())).towards[100, 100]
    assert (found[101, 102], len(found._reached)) == (3, 25)


def test_a_solid_that_moves_on_leaves_the_ways_as_they_were(world):
    ant = world.spawn(Position(), Velocity(), Collider())
    ways = ways_for(world, ant)
    world.get(ant, Position).x += 1
    assert ways_for(world, ant) is ways
    world.remove(ant, Velocity)
    assert ways_for(world, ant) is not ways


def test_the_nearest_of_a_crowd_is_right_as_it_changes():
    dice, world = random.Random(1), World()
    saved = world.snapshot()
    for turn in range(400):
        if turn < 30 or dice.random() < 0.3:
            world.spawn(Position(dice.randrange(9), dice.randrange(9)), Pushable())
        someone = dice.choice(world.entities())
        if turn > 30 and dice.random() < 0.25:
            world.despawn(someone)
        else:
            world.get(someone, Position).cell = dice.randrange(9), dice.randrange(9)
        saved = world.snapshot() if turn % 50 == 25 else saved
        if turn % 50 == 49:
            world.restore(saved)
        x, y = dice.randrange(-2, 11), dice.randrange(9)
        gaps = [((at.x - x) ** 2 + (at.y - y) ** 2, one) for one, at in world.query(Position) if one != someone]
        assert nearest(world, (x, y), "pushable", but=someone) == min(gaps, default=(0, None))[1]
