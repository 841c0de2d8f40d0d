import pytest

from ecs_games import Collider, Position, World
from ecs_games.components import Edge, Edges

WIDE = Collider(cells=((0, 0), (1, 0)))


@pytest.mark.parametrize(
    ("edges", "wrapped"),
    [
        (Edges("block"), [(5, 3), (-1, -1), (7, 5)]),
        (Edges("wrap"), [(0, 0), (4, 2), (2, 2)]),
        (Edges("wrap", hidden=2), [(5, 3), (-1, -1), (-2, -2)]),
        (Edges("wrap", headroom=1), [(0, 3), (4, -1), (2, 5)]),
    ],
)
def test_cells_beyond_a_wrapping_edge_lie_opposite(edges, wrapped):
    world = World(5, 3)
    world.set_resource(edges)
    assert world.space.wrap([(5, 3), (-1, -1), (7, 5)], None) == wrapped


def test_a_footprint_follows_the_edge_rule_as_it_is_set_removed_and_restored():
    def is_wrapped():
        cells = {(2, 0), (0, 0)} if world.at(0, 0) else {(2, 0), (3, 0)}
        assert world.space.occupants == world.space.solids == dict.fromkeys(cells, (log,))
        return (0, 0) in cells

    world = World(3, 1)
    log = world.spawn(Position(2, 0), WIDE)
    world.set_resource(Edges("wrap"))
    wrapping = world.snapshot()
    assert is_wrapped()
    world.add(log, Edge("block"))
    assert not is_wrapped()
    world.remove(log, Edge)
    assert is_wrapped()
    world.resources.remove(Edges)
    assert not is_wrapped()
    world.restore(wrapping)
    assert is_wrapped()


@pytest.mark.parametrize("parts", [(), (Collider(),), (WIDE,)], ids=["no collider", "solid", "wide"])
def test_the_index_knows_whether_any_cell_is_shared(world, parts):
    for _ in range(20):
        world.despawn(world.spawn(Position(9, 9), *parts))
    world.spawn(position := Position(5, 5))
    world.spawn(Position(0, 0), *parts)
    assert [each.space.has_shared_cells for each in (world, world.clone())] == [False, False]
    position.cell = (0, 0)
    assert [each.space.has_shared_cells for each in (world, world.clone())] == [True, True]


def test_arrivals_are_the_entities_that_have_come_or_moved_and_are_still_there(world):
    still, mover = world.spawn(Position(0, 0)), world.spawn(Position(1, 0))
    assert world.space.take_arrivals() == {still, mover}
    world.get(mover, Position).y = 1
    world.despawn(world.spawn(Position()))
    assert (world.space.take_arrivals(), world.space.take_arrivals()) == ({mover}, set())


def test_doors_are_listed_with_whom_they_admit(world):
    first = world.spawn(Position(0, 0), Collider(admits=("ant",)))
    second = world.spawn(Position(1, 0), Collider(admits=("bee", "ant")))
    third = world.spawn(Position(2, 0), Collider(admits=("dog",)))
    world.spawn(Position(3, 0), Collider())
    assert world.space.admitted == ["ant", "bee", "dog"]
    world.despawn(second)
    assert world.space.doors == world.clone().space.doors == {first, third}


def test_a_move_out_of_a_shared_cell_leaves_the_others_there(world):
    still, mover = world.spawn(Position()), world.spawn(position := Position())
    position.x = 1
    assert world.space.occupants == {(0, 0): (still,), (1, 0): (mover,)}


@pytest.mark.parametrize("body", ["solid", "sensor"])
def test_a_footprint_is_indexed_in_each_of_its_cells_in_a_clone_too(world, body):
    entity = world.spawn(Position(2, 2), Collider(body, cells=((0, 0), (1, 2))))
    for each in (world, world.clone()):
        assert each.space.occupants == {(2, 2): (entity,), (3, 4): (entity,)}
        assert each.solid_at(3, 4) == (body == "solid")


def test_alike_entities_that_share_a_cell_are_all_there_in_a_clone(world):
    wall = Collider()
    pile = tuple(world.spawn(Position(), wall) for _ in range(3))
    twin = world.clone()
    assert twin.space.occupants == twin.space.solids == {(0, 0): pile}


def test_a_footprint_that_wraps_onto_itself_is_listed_once_in_a_shared_cell():
    world = World(2, 1)
    leaf = world.spawn(Position())
    log = world.spawn(Position(), Edge("wrap"), Collider(cells=((0, 0), (1, 0), (2, 0))))
    assert world.at(0, 0) == (leaf, log)
