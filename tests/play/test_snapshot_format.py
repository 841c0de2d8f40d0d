from dataclasses import fields

import pytest

from ecs_games.core.event_queue import Batch, SavedEvents
from ecs_games.core.schedule.scheduler import SavedSchedule
from ecs_games.core.state.snapshot import SavedEntities, Snapshot
from ecs_games.play.snapshot_format import from_stored, to_stored


def contents(snapshot):
    current, missed, has_thawed = snapshot.events
    events = current.sent, current.heard, missed and (missed.sent, missed.heard), has_thawed
    return {each.name: getattr(snapshot, each.name) for each in fields(snapshot)} | {"events": events}


@pytest.mark.parametrize("missed", [None, Batch({}, {}), Batch({int: [(8, 2)]}, {})])
def test_each_part_of_a_snapshot_comes_back_in_its_place(missed):
    snapshot = Snapshot(
        tick=1,
        frozen_until=2,
        status="won",
        dice=3,
        variables={"score": 4},
        controls="controls",
        resources={float: 0.5, str: "a resource"},
        entities=SavedEntities("static", "dynamic", 5, (6,)),
        events=SavedEvents(Batch({str: [("a", 7), ("b", 9)]}, {3: {str: 1}}), missed, True),
        schedule=SavedSchedule("processors", 10, "joined", "asleep", ["input"]),
    )
    assert contents(from_stored(to_stored(snapshot))) == contents(snapshot)
