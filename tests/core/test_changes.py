from hypothesis import given
from hypothesis import strategies as st

from ecs_games import Hidden, Position, World
from ecs_games.core import changes

ACTS = st.sampled_from(["spawn", "move", "add", "despawn", "step", "read often", "read seldom"])


@given(st.lists(st.tuples(ACTS, st.integers(1, 5)), min_size=30, max_size=80))
def test_each_reader_is_given_all_that_has_changed_since_it_last_read(acts):
    longest, changes._LONGEST_LOG = changes._LONGEST_LOG, 3
    try:
        world = World()
        readers = {name: world.entities.watch() for name in ("read often", "read seldom")}
        unread = {name: set() for name in readers}
        for act, entity in acts:
            if act in readers:
                assert readers[act].take() == unread[act]
                unread[act] = set()
                continue
            if act == "spawn":
                entity = world.spawn(Position())
            elif act == "step" or not world.exists(entity):
                world.step()
                continue
            elif act == "move":
                world.get(entity, Position).x += 1
            else:
                world.add(entity, Hidden()) if act == "add" else world.despawn(entity)
            for each in unread.values():
                each.add(entity)
    finally:
        changes._LONGEST_LOG = longest


def test_the_log_of_a_long_game_stays_short(world):
    position = world.get(world.spawn(Position()), Position)
    for _ in range(3 * changes._LONGEST_LOG):
        position.x += 1
    assert len(world.entities.changes._log) <= changes._LONGEST_LOG


def test_the_counts_go_up_with_each_change_however_often_the_log_is_trimmed(world, monkeypatch):
    monkeypatch.setattr(changes, "_LONGEST_LOG", 3)
    for _ in range(5):
        world.get(world.spawn(Position()), Position).x += 1
    assert (world.entities.changes.count, world.entities.changes.edit_count) == (10, 5)
