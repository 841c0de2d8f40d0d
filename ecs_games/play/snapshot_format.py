"""How a saved game lays out a snapshot. Released saves are in this form, so it cannot change."""

from typing import Any

from ecs_games.core.event_queue import Batch, SavedEvents
from ecs_games.core.schedule.scheduler import SavedSchedule
from ecs_games.core.state.snapshot import SavedEntities, Snapshot


def to_stored(snapshot: Snapshot) -> dict[str, Any]:
    entities, (current, missed, has_thawed), schedule = snapshot.entities, snapshot.events, snapshot.schedule
    events = {cls: [event for event, _ in sent] for cls, sent in current.sent.items()}
    senders = {cls: [sender for _, sender in sent] for cls, sent in current.sent.items()}
    rest = {
        "clock": (snapshot.tick, snapshot.frozen_until, snapshot.status),
        "counters": (snapshot.dice, entities.next_id),
        "variables": snapshot.variables,
        "controls": snapshot.controls,
        "resources": tuple(snapshot.resources.values()),
        "arrivals": entities.arrivals,
        "mail": (events, senders, missed and missed.sent, has_thawed, current.heard, schedule.names),
        "roster": (schedule.processors, schedule.permanent, schedule.joined, schedule.asleep),
    }
    return {"settled": entities.static, "lively": entities.dynamic, "rest": rest}


def from_stored(stored: dict[str, Any]) -> Snapshot:
    rest = stored["rest"]
    (tick, frozen_until, status), (dice, next_id) = rest["clock"], rest["counters"]
    events, senders, missed_events, has_thawed, heard, names = rest["mail"]
    processors, permanent, joined, asleep = rest["roster"]
    current = Batch({cls: list(zip(events[cls], senders[cls], strict=True)) for cls in events}, heard)
    return Snapshot(
        tick=tick,
        frozen_until=frozen_until,
        status=status,
        dice=dice,
        variables=rest["variables"],
        controls=rest["controls"],
        resources={type(each): each for each in rest["resources"]},
        entities=SavedEntities(stored["settled"], stored["lively"], next_id, rest["arrivals"]),
        events=SavedEvents(current, None if missed_events is None else Batch(missed_events, {}), has_thawed),
        schedule=SavedSchedule(processors, permanent, joined, asleep, names),
    )
