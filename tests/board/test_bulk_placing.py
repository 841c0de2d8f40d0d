from dataclasses import dataclass

import pytest

from ecs_games import Collider, GameError, Kind, Look, Position, Velocity, World
from ecs_games.board.bulk_placing import place_alike, place_all
from ecs_games.core import limits


@dataclass
class Mark:
    value: int = 0


def test_placing_all_at_once_is_placing_one_by_one():
    def count_walls(world, entity):
        world.add(entity, Mark(world.count("wall")))

    kinds = [
        Kind("wall", (Collider(),)),
        Kind("rug"),
        Kind("sofa", (Collider(cells=((0, 0), (1, 0))),)),
        Kind("cat", (Velocity(),)),
        Kind("clerk", formulas=(count_walls,)),
    ]
    placings = [(kinds[at * at % 7 % 5 if at % 9 else 3], (at % 5, at % 3)) for at in range(40)]
    together, apart = (World(kinds={kind.name: kind for kind in kinds}) for _ in range(2))
    place_all(together, placings)
    for kind, cell in placings:
        apart.place(kind, *cell)
    assert {kind.name for kind, _ in placings} == set(together.kinds)
    for index in ("occupants", "solids", "colliders", "covered", "arrivals", "cells_taken"):
        assert getattr(together.space, index) == getattr(apart.space, index)
    assert (together.digest(), together.every("rug")) == (apart.digest(), apart.every("rug"))


@pytest.mark.parametrize("look", [None, Look("box", "red")])
@pytest.mark.parametrize("parts", [(), (Collider(),), (Collider(admits=("cat",)),), (Velocity(),)])
@pytest.mark.parametrize("cells", [[(1, 0), (2, 0)], [(1, 0), (0, 0)]])
@pytest.mark.parametrize("is_queried", [False, True])
def test_placing_alike_is_placing_one_by_one(look, parts, cells, is_queried):
    kind = Kind("rug", parts, ("thing",))
    together, apart = (World(kinds={"rug": kind}) for _ in range(2))
    for world in (together, apart):
        world.spawn(Position(0, 0))
        if is_queried:
            world.query(Position, Kind)
    made = list(place_alike(together, kind, cells, look))
    assert made == [apart.place(kind, *cell, *filter(None, [look])) for cell in cells]
    for index in ("occupants", "solids", "colliders", "doors", "arrivals", "cells_taken"):
        assert getattr(together.space, index) == getattr(apart.space, index)
    assert together.query(Position, Kind) == apart.query(Position, Kind)
    assert (together.digest(), together.every("thing")) == (apart.digest(), made)
    assert [together.find(each, Look) for each in made] == [look, look]


def test_placing_all_at_once_stops_at_a_full_world(world, monkeypatch):
    monkeypatch.setattr(limits, "ENTITIES", 2)
    rug = Kind("rug")
    with pytest.raises(GameError, match="full"):
        place_all(world, [(rug, (x, 0)) for x in range(3)])
    with pytest.raises(GameError, match="full"):
        place_alike(world, rug, [(5, 5), (6, 6), (7, 7)])
