from dataclasses import dataclass

import esper
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecs_games import AI, Attached, Collider, GameError, Kind, Position, Velocity, World, component
from ecs_games.components import Edge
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


@pytest.mark.parametrize("count", [1, 3, 300])
@pytest.mark.parametrize("spoil", [list.clear, list.reverse, list.pop])
def test_the_rows_of_a_query_are_the_callers_own(world, count, spoil):
    made = [world.spawn(Mark()) for _ in range(count)]
    spoil(world.query(Mark))
    assert [entity for entity, _ in world.query(Mark)] == made
    spoil(world.query(Mark))
    world.despawn(made.pop())
    assert [entity for entity, _ in world.query(Mark)] == made


def test_a_query_can_be_limited_to_some_entities(world):
    first, second, _ = (world.spawn(Mark(n), Position()) for n in range(3))
    solid, bare = world.spawn(Mark(), Collider()), world.spawn()
    rows = world.query(Mark, without=Collider, among=[second, solid, bare, 99, first])
    assert rows == [(first, Mark(0)), (second, Mark(1))]


@component(requires=(AI("flee"),))
class Shy:
    pass


@pytest.mark.parametrize("way", ["spawn", "place", "add"])
def test_a_component_comes_with_what_it_requires_and_what_that_requires(world, way):
    if way == "add":
        world.add(entity := world.spawn(Position()), Shy())
    else:
        entity = world.spawn(Position(), Shy()) if way == "spawn" else world.place(Kind("mouse"), 0, 0, Shy())
    assert (world.get(entity, AI).mode, world.get(entity, Velocity)) == ("flee", Velocity())


def test_a_required_component_never_replaces_an_existing_one(world):
    given, had = world.spawn(Shy(), Velocity(speed=9)), world.spawn(Velocity(speed=9))
    world.add(had, Shy())
    assert [world.get(each, Velocity).speed for each in (given, had)] == [9, 9]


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
    assert world.near(Position(5, 5), 1, Mark) == world.near((5, 5), 1, Mark) == [beside]
    assert world.near(Position(5, 5), 2, "mark") == [beside, far, corner]


def test_solid_at_means_a_solid_or_the_outside(world):
    world.spawn(Position(1, 1), Collider())
    world.spawn(Position(2, 1))
    assert [world.solid_at(x, 1) for x in (-1, 0, 1, 2)] == [True, False, True, False]


EDITS = ("spawn", "despawn", "shift", "leap", "replace", "unplace", "collide", "uncollide", "save", "restore")
small = st.integers(0, 3)


@given(st.lists(st.tuples(st.sampled_from(EDITS), st.integers(1, 6), small, small), min_size=20, max_size=60))
def test_the_spatial_index_and_the_queries_agree_with_a_plain_scan(edits):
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


def test_without_keeps_entities_out_of_a_query_as_they_change(world):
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


def test_a_footprint_that_wraps_onto_itself_is_indexed_once():
    world = World(2, 1)
    log = world.spawn(Position(), Edge("wrap"), Collider(cells=((0, 0), (1, 0), (2, 0))))
    leaf = world.spawn(Position())
    assert world.at(0, 0) == (log, leaf)
    world.despawn(log)
    assert (world.space.occupants, world.space.solids) == ({(0, 0): (leaf,)}, {})


def test_an_entity_answers_to_its_kind_and_its_ancestors_for_as_long_as_it_has_that_kind(world):
    def counts():
        return [world.count(name) for name in ("ant", "bug", "bee")]

    world.kinds["bee"] = Kind("bee")
    entity = world.place(Kind("ant", ancestors=("bug",)), 0, 0)
    assert counts() == [1, 1, 0]
    world.add(entity, Kind("bee"))
    assert counts() == [0, 0, 1]
    world.despawn(entity)
    assert counts() == [0, 0, 0]


def test_a_tuple_of_selectors_means_any_of_them(world):
    marked, _, solid = world.spawn(Mark()), world.spawn(), world.spawn(Collider())
    assert world.every((Mark, "collider")) == [marked, solid]


def test_a_games_own_class_takes_a_name_from_a_built_in_one_but_not_from_another_of_its_own(world):
    first, _ = (world.spawn(type("Collider", (), {})()) for _ in range(2))
    world.spawn(Collider())
    assert world.every("collider") == [first]


def test_every_component_in_use_that_steers_or_moves_is_listed(world):
    classes = [component(steers=True, moves=True)(type(name, (), {})) for name in ("Swims", "Flies")]
    for cls in classes:
        world.despawn(world.spawn(cls(), Mark()))
    assert world.entities.steering_types == world.entities.moving_types == tuple(classes)


@pytest.mark.parametrize("by_esper", [False, True])
def test_what_is_attached_goes_with_its_holder_and_so_on_down_the_chain(world, by_esper):
    holder, bystander = world.spawn(Mark()), world.spawn(Mark())
    world.spawn(Attached(world.spawn(Attached(holder))))
    kept = world.spawn(Attached(bystander))
    with world:
        esper.delete_entity(holder) if by_esper else world.despawn(holder)
    assert world.entities() == [bystander, kept]


def test_an_entity_can_be_given_its_own_position_again_but_not_anothers(world):
    first, second = world.spawn(position := Position(1, 1)), world.spawn(Position())
    world.add(first, position)
    with pytest.raises(ValueError, match="its own"):
        world.add(second, position)
    assert world.space.occupants == {(1, 1): (first,), (0, 0): (second,)}


def test_replacing_a_component_does_not_bring_back_what_it_requires(world):
    entity = world.spawn(Shy())
    world.remove(entity, AI)
    world.add(entity, Shy())
    assert not world.has(entity, AI)
