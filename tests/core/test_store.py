from dataclasses import dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecs_games import Collider, GameError, Kind, Look, Position, Velocity, World
from ecs_games.core import limits


@dataclass
class Mark:
    value: int = 0


def test_a_query_is_in_entity_order_whatever_the_history(world):
    entities = [world.spawn(Position()) for _ in range(4)]
    world.query(Mark)
    for entity in reversed(entities):
        world.add(entity, Mark())
    assert [entity for entity, _ in world.query(Mark)] == entities


@pytest.mark.parametrize("count", [3, 300])
def test_spawning_and_despawning_inside_a_query_is_safe(world, count):
    for value in range(count):
        world.spawn(Mark(value))
    for entity, mark in world.query(Mark):
        world.despawn(entity)
        world.despawn(entity)
        world.spawn(Mark(mark.value + 10))
    assert [mark.value for _, mark in world.query(Mark)] == list(range(10, count + 10))


def test_a_long_query_is_right_after_each_change(world):
    alive = [world.spawn(Mark()) for _ in range(300)]
    for turn in range(100):
        world.despawn(alive.pop(turn * 7 % 200))
        alive += [world.spawn(Mark())] if turn % 3 else []
        assert [entity for entity, _ in world.query(Mark)] == alive


def test_a_replaced_component_shows_in_queries(world):
    entity = world.spawn(Mark(1))
    world.query(Mark)
    world.add(entity, Mark(2))
    assert world.query(Mark) == [(entity, Mark(2))]


def test_misuse_is_refused_with_a_remedy(world):
    with pytest.raises(TypeError, match=r"write Mark\(\)"):
        world.spawn(Mark)
    with pytest.raises(KeyError, match="no entity 99"):
        world.add(99, Mark())
    with pytest.raises(TypeError, match="component classes"):
        world.query(Mark())
    with pytest.raises(KeyError, match="has no Mark"):
        world.get(world.spawn(Position()), Mark)
    with pytest.raises(TypeError, match="write place"):
        world.spawn("flame", 1, 2)
    with pytest.raises(TypeError, match="write matches"):
        world.has(1, "wall")
    with pytest.raises(KeyError, match='no kind or component "nonsense"'):
        world.at(0, 0, "nonsense")
    with pytest.raises(TypeError, match="whole cell"):
        Position().x += 0.5


def test_two_entities_cannot_share_a_position(world):
    position = Position()
    world.spawn(position)
    with pytest.raises(ValueError, match="its own"):
        world.spawn(position)


def test_the_world_refuses_to_grow_without_end(world, monkeypatch):
    monkeypatch.setattr(limits, "ENTITIES", 2)
    world.spawn(), world.spawn()
    with pytest.raises(GameError, match="full"):
        world.spawn()


def test_near_counts_steps_and_filters(world):
    beside, far, corner = (world.spawn(Position(*cell), Mark()) for cell in ((5, 6), (5, 7), (6, 6)))
    world.spawn(Position(5, 5))
    assert world.near(Position(5, 5), 1, Mark) == [beside]
    assert world.near(Position(5, 5), 2, "mark") == [beside, far, corner]


def test_solid_at_means_a_solid_or_the_outside(world):
    world.spawn(Position(1, 1), Collider())
    world.spawn(Position(2, 1))
    assert [world.solid_at(x, 1) for x in (-1, 0, 1, 2)] == [True, False, True, False]


EDITS = ("spawn", "despawn", "shift", "leap", "replace", "unplace", "collide", "uncollide", "save", "restore")
small = st.integers(0, 3)


@given(st.lists(st.tuples(st.sampled_from(EDITS), st.integers(1, 6), small, small), min_size=20, max_size=60))
def test_the_index_and_the_views_agree_with_a_scan(edits):
    world = World()
    saved = world.snapshot()
    for edit, entity, x, y in edits:
        position = world.find(entity, Position)
        if edit == "spawn":
            world.spawn(Position(x, y), *[Velocity()] * (x % 2))
        elif edit == "despawn":
            world.despawn(entity)
        elif edit == "shift" and position:
            position.x += x - 1
        elif edit == "leap" and position:
            position.cell = (x, y)
        elif edit == "replace" and world.exists(entity):
            world.add(entity, Position(x, y))
        elif edit == "collide" and world.exists(entity):
            world.add(entity, Collider("solid" if x else "sensor", cells=((0, 0), (1, y))[: x + 1]))
        elif edit in ("unplace", "uncollide"):
            world.remove(entity, Position if edit == "unplace" else Collider)
        elif edit == "save":
            saved = world.snapshot()
        elif edit == "restore":
            world.restore(saved)
        placed = [each for each in world.entities() if world.has(each, Position)]
        cells, solid = {}, set()
        for each in placed:
            at, body = world.get(each, Position), world.find(each, Collider) or Collider("sensor")
            for dx, dy in body.cells:
                cells.setdefault((at.x + dx, at.y + dy), []).append(each)
                solid |= {(at.x + dx, at.y + dy)} if body.body == "solid" else set()
        assert {cell: list(world.at(*cell)) for cell in world.space.occupants} == cells
        assert set(world.space.solids) == solid
        assert [(each, id(at)) for each, at in world.query(Position)] == [
            (each, id(world.get(each, Position))) for each in placed
        ]


def test_a_query_leaves_out_those_that_have_what_is_unwanted(world):
    def found():
        return [
            [row[0] for row in world.query(Position, without=each)] for each in (Mark, (Mark, Collider), ())
        ]

    plain, marked, solid = (world.spawn(Position(), *more) for more in ((), [Mark()], [Collider()]))
    assert found() == [[plain, solid], [plain], [plain, marked, solid]]
    before = world.snapshot()
    world.remove(marked, Mark)
    world.add(plain, Mark())
    assert found() == [[marked, solid], [marked], [plain, marked, solid]]
    world.add(plain, Mark())
    world.despawn(marked)
    assert found() == [[solid], [], [plain, solid]]
    world.restore(before)
    assert found() == [[plain, solid], [plain], [plain, marked, solid]]


@pytest.mark.parametrize("without", ["mark", [Mark], Mark()])
def test_without_takes_classes(world, without):
    with pytest.raises(TypeError, match="without=Hidden"):
        world.query(Position, without=without)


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
    together.place_all(placings)
    for kind, cell in placings:
        apart.place(kind, *cell)
    assert {kind.name for kind, _ in placings} == set(together.kinds)
    for index in ("occupants", "solids", "bodies", "covered", "arrivals", "cells_taken"):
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
    made = list(together.place_alike(kind, cells, look))
    assert made == [apart.place(kind, *cell, *filter(None, [look])) for cell in cells]
    for index in ("occupants", "solids", "bodies", "doors", "arrivals", "cells_taken"):
        assert getattr(together.space, index) == getattr(apart.space, index)
    assert together.query(Position, Kind) == apart.query(Position, Kind)
    assert (together.digest(), together.every("thing")) == (apart.digest(), made)
    assert [together.find(each, Look) for each in made] == [look, look]


def test_placing_all_at_once_stops_at_a_full_world(world, monkeypatch):
    monkeypatch.setattr(limits, "ENTITIES", 2)
    rug = Kind("rug")
    with pytest.raises(GameError, match="full"):
        world.place_all((rug, (x, 0)) for x in range(3))
    with pytest.raises(GameError, match="full"):
        world.place_alike(rug, [(5, 5)])
