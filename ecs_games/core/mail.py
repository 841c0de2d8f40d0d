"""Events on their way: each system hears each one once, wherever it stands in the order."""

from collections.abc import Mapping
from typing import Any, TypeVar

from ecs_games.components import Board, Kind
from ecs_games.core.grid import Grid
from ecs_games.core.schedule import Schedule, Slot
from ecs_games.core.slips import missing_call

T = TypeVar("T")
BETWEEN_TICKS = 1_000_000
Sent = dict[type, list[tuple[Any, int]]]
"""Events by type, each with the place in the order of the system that sent it."""
Heard = dict[int, dict[type, int] | None]
"""For each system that has run out of its turn, how many of a tick's events of each type it has had.

That is None during its first such run.
"""


class Mail(Grid):
    """The part of a World that carries events."""

    __slots__ = (
        "_events",
        "_heard",
        "_late",
        "_late_heard",
        "_late_senders",
        "_missed",
        "_out_of_turn",
        "_running",
        "_schedule",
        "_senders",
        "_thawed",
        "log",
    )
    _schedule: Schedule

    def __init__(self, board: Board, kinds: Mapping[str, Kind], component_types: Mapping[str, type]) -> None:
        super().__init__(board, kinds, component_types)
        self._running = BETWEEN_TICKS
        self.log: list[object] = []
        """Every event of this tick, in order."""
        self._events: dict[type, list[Any]] = {}
        self._late: dict[type, list[Any]] = {}
        self._senders: dict[type, list[int]] = {}
        self._late_senders: dict[type, list[int]] = {}
        self._missed: Sent | None = None
        """From a freeze until the tick after it: what has come while most systems stood still."""
        self._thawed = False
        self._heard: Heard = {}
        self._late_heard: Heard = {}
        self._out_of_turn: int | None = None

    def emit(self, event: object) -> None:
        event_type = type(event)
        if event_type in self._events:
            self._events[event_type].append(event)
            self._senders[event_type].append(self._running)
        elif event_type is type:
            raise missing_call(event, "an event")
        else:
            self._events[event_type] = [event]
            self._senders[event_type] = [self._running]
        self.log.append(event)
        for slot in self._schedule.listeners.get(event_type, ()):
            slot.due = True

    def events(self, event_type: type[T]) -> list[T]:
        """In a system, the events that have come since its last turn, so that it sees each once.

        Between ticks, the events of the last tick.
        """
        if event_type in self._events:
            current = self._events[event_type]
        elif type(event_type) is str:  # type: ignore[comparison-overlap]
            raise TypeError("events takes a class, as in events(Touched); for a signal, read events(Signal)")
        elif event_type in self._late or self._missed is not None:
            current = []
        else:
            return []
        if self._missed is not None and self._stood_still():
            return [
                event for event, sender in self._missed.get(event_type, ()) if sender > self._running
            ] + current
        if self._heard or self._late_heard:
            return self._unheard(event_type)
        if event_type not in self._late or self._late_senders[event_type][-1] <= self._running:
            return current
        late = zip(self._late[event_type], self._late_senders[event_type], strict=True)
        return [event for event, sender in late if sender > self._running] + current

    def sent_after(self, places: Mapping[type, int]) -> list[object]:
        """The last tick's events that came too late for a system, whose place is given for each type."""
        late: list[object] = []
        for event_type, senders in self._senders.items():
            if senders[-1] > (place := places[event_type]):
                sent = zip(self._events[event_type], senders, strict=True)
                late += [event for event, sender in sent if sender > place]
        return late

    def _run_out_of_turn(self, slot: Slot) -> None:
        """What it hears now, it does not hear again."""
        self._heard.setdefault(slot.index, None)
        self._out_of_turn = slot.index
        try:
            slot.run(self)
        finally:
            self._out_of_turn = None
        self._heard[slot.index] = {event_type: len(events) for event_type, events in self._events.items()}

    def _unheard(self, event_type: type[T]) -> list[T]:
        reader = self._running if self._out_of_turn is None else self._out_of_turn

        def rest(events: dict[type, list[T]], senders: dict[type, list[int]], heard: Heard) -> list[T]:
            """Those that were sent after its own turn."""
            sent = list(zip(events.get(event_type, ()), senders.get(event_type, ()), strict=True))
            first = (heard.get(reader) or {}).get(event_type, 0)
            return [event for event, sender in sent[first:] if sender > reader]

        if reader < self._running:
            return rest(self._events, self._senders, self._heard)
        current = self._events.get(event_type, [])
        if (had := self._heard.get(reader)) is not None:
            return current[had.get(event_type, 0) :]
        return rest(self._late, self._late_senders, self._late_heard) + current

    def _stood_still(self) -> bool:
        slots = self._schedule.slots
        return 0 <= self._running < len(slots) and not slots[self._running].while_frozen

    def _keep_missed(self, frozen: bool) -> None:
        """Called as a tick begins, from the first of a freeze to the second after it."""
        began = self._missed is None or self._thawed
        if frozen and not (began or self._late):
            return
        self._missed = missed = {} if began else self._missed or {}
        for event_type, events in self._late.items():
            senders = self._late_senders[event_type] if began else [BETWEEN_TICKS] * len(events)
            missed.setdefault(event_type, []).extend(zip(events, senders, strict=True))
        self._thawed = not frozen
        if began and not frozen:
            self._missed = None

    def _save_mail(self) -> tuple[Any, ...]:
        missed = None if self._missed is None else _copied(self._missed)
        events, senders, names = _copied(self._events), _copied(self._senders), self._schedule.names
        return events, senders, missed, self._thawed, self._heard.copy(), names

    def _restore_mail(self, saved: tuple[Any, ...]) -> None:
        events, senders, missed, self._thawed, heard, names = saved
        self._heard, self._late_heard = heard.copy(), {}
        self._events, self._senders = _copied(events), _copied(senders)
        self._missed = None if missed is None else _copied(missed)
        self._late, self._late_senders, self.log = {}, {}, []
        if names is not self._schedule.names:
            self._renumber_senders(names)

    def _renumber_senders(self, names: list[str]) -> None:
        """Senders go by their places in the order, which was this when they sent."""
        now = {name: index for index, name in enumerate(self._schedule.names)}
        moved = {index: now.get(name, index) for index, name in enumerate(names)}
        for senders in self._senders.values():
            senders[:] = [moved.get(sender, sender) for sender in senders]
        for sent in (self._missed or {}).values():
            sent[:] = [(event, moved.get(sender, sender)) for event, sender in sent]
        self._heard = {moved.get(reader, reader): counts for reader, counts in self._heard.items()}


def _copied(table: dict[type, list[Any]]) -> dict[type, list[Any]]:
    return {event_type: items[:] for event_type, items in table.items()} if table else {}
