"""Events on their way. Each system hears each one once, wherever it stands in the running order.

An event is stamped with its sender's place in that order. A system hears those of this tick, and those of
the last tick that were sent after its own turn. So it needs no queue of its own.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from ecs_games.components.description import is_built_in
from ecs_games.core import limits
from ecs_games.core.checks.arguments import missing_call
from ecs_games.core.errors import GameError
from ecs_games.core.schedule.slot import BEFORE_TICK, BETWEEN_TICKS, OUTSIDE, Sleepers, Slot

T = TypeVar("T")


class Batch:
    """The events of one tick, or of a whole freeze."""

    __slots__ = ("heard", "sent")

    def __init__(self, sent: dict[type, list[tuple[Any, int]]], heard: dict[int, dict[type, int]]) -> None:
        self.sent = sent
        """For each type, the events with their senders' places."""
        self.heard = heard
        """For the place of each system that has run out of its turn, how many of each type it has had."""

    def unheard(self, event_type: type[T], reader: int, sent_after: int) -> list[T]:
        sent = self.sent.get(event_type, [])
        if reader in self.heard:
            sent = sent[self.heard[reader].get(event_type, 0) :]
        return [event for event, sender in sent if sender > sent_after]

    def copy(self) -> "Batch":
        return Batch({event_type: sent.copy() for event_type, sent in self.sent.items()}, self.heard.copy())

    def renumber(self, places: Mapping[int, int]) -> None:
        for sent in self.sent.values():
            sent[:] = [(event, places.get(sender, sender)) for event, sender in sent]
        self.heard = {places.get(reader, reader): counts for reader, counts in self.heard.items()}


class SavedEvents(NamedTuple):
    current: Batch
    missed: Batch | None
    has_thawed: bool


class EventQueue:
    """`world.events(Touched)` reads it."""

    def __init__(self, sleepers: Sleepers) -> None:
        self.log: list[object] = []
        """Every event of this tick, in order."""
        self.run_log: list[object] = []
        """Every event of the last `world.run`."""
        self.trace: Any = None
        """The `Trace` that records how the rules answer the events, while anyone wants to know."""
        self.running = OUTSIDE
        """The system whose turn it is. The scheduler sets it."""
        self._sleepers = sleepers
        self._current, self._previous = Batch({}, {}), Batch({}, {})
        self._missed: Batch | None = None
        """From a freeze until the tick after it: what has come while most systems stood still."""
        self._has_thawed = False
        self._out_of_turn: Slot | None = None
        """A system that is running out of its turn."""
        self._inboxes: dict[type, list[Any]] = {}
        """The lists that have been given to the system that last asked for any, which is `_inbox_owner`."""
        self._inbox_owner: Slot | None = None

    def __call__(self, event_type: type[T], /) -> list[T]:
        """In a system, the events that have come since it last ran. Between ticks, those of the last tick.

        What the system itself sends is added to this list, so a loop over it hears that too.
        """
        reader = self._out_of_turn or self.running
        if reader is not self._inbox_owner or reader is OUTSIDE:
            self._inboxes, self._inbox_owner = {}, reader
        elif event_type in self._inboxes:
            return self._inboxes[event_type]
        # Senders run in order, so the last says whether any came after this reader's turn in the last tick.
        earlier, current = self._previous.sent.get(event_type), self._current
        if (
            (earlier and earlier[-1][1] > reader.place)
            or (self._missed and not reader.while_frozen)
            or self._out_of_turn
            or current.heard
        ):
            inbox = self._unheard(event_type, reader)
        elif event_type in current.sent:
            inbox = [event for event, _ in current.sent[event_type]]
        elif type(event_type) is not type and not isinstance(event_type, type):
            raise TypeError("events takes one class, as in events(Touched); for a signal, read events(Signal)")
        else:
            inbox = []
        self._inboxes[event_type] = inbox
        return inbox

    def has_recent(self, event_type: type) -> bool:
        """False if there is surely none to hear, which is quicker to ask than to read none."""
        return event_type in self._current.sent or event_type in self._previous.sent or self._missed is not None

    def of_run(self, event_type: type[T], /) -> list[T]:
        """The events of this type from all the ticks of the last `world.run`."""
        return [event for event in self.run_log if isinstance(event, event_type)]

    def emit(self, event: object) -> None:
        event_type, sent, running = type(event), self._current.sent, self.running
        if event_type in sent:
            sent[event_type].append((event, running.place))
        elif event_type is type:
            raise missing_call(event, "an event")
        else:
            sent[event_type] = [(event, running.place)]
        self.log.append(event)
        if event_type in self._inboxes and running is not OUTSIDE:
            sender = self._out_of_turn or running
            if sender is self._inbox_owner:
                self._add_to_inbox(event)
        for slot in self._sleepers.get(event_type, ()):
            slot.is_due = True

    def _unheard(self, event_type: type[T], reader: Slot) -> list[T]:
        place, current = reader.place, self._current
        if place < self.running.place:
            # It is running out of turn, and has had its own turn in this tick.
            return current.unheard(event_type, place, place)
        if place in current.heard:
            return current.unheard(event_type, place, BEFORE_TICK - 1)
        earlier = self._previous if self._missed is None or reader.while_frozen else self._missed
        return earlier.unheard(event_type, place, place) + current.unheard(event_type, place, BEFORE_TICK - 1)

    def _add_to_inbox(self, event: object) -> None:
        inbox = self._inboxes[type(event)]
        if len(inbox) >= limits.EVENTS_PER_RUN:
            raise GameError(
                f"this answers each {type(event).__name__} with another, without end; a system hears "
                "what it sends, so give the chain a last link, or loop over list(world.events(...))"
            )
        inbox.append(event)

    # For the scheduler

    def begin_tick(self, frozen: bool) -> None:
        if self._current.sent or self._current.heard or self._previous.sent:
            self._previous, self._current, self.log = self._current, self._previous, []
            self._current.sent, self._current.heard = {}, {}
        self._inbox_owner = None
        if frozen or self._missed is not None:
            self._keep_missed(frozen)

    def end_start(self) -> None:
        """Keep a game's own events for its first tick. The START systems have dealt with the built-in ones."""
        for event_type, sent in self._current.sent.items():
            if not is_built_in(event_type):
                sent[:] = [(event, BETWEEN_TICKS) for event, _ in sent]

    @contextmanager
    def out_of_turn(self, slot: Slot) -> Iterator[None]:
        """It does not hear again what it hears now. What it sends counts as the running system's."""
        inboxes, owner, logged = self._inboxes, self._inbox_owner, len(self.log)
        self._out_of_turn, self._inbox_owner = slot, None
        try:
            yield
        finally:
            self._out_of_turn, self._inboxes, self._inbox_owner = None, inboxes, owner
        self._current.heard[slot.place] = {cls: len(sent) for cls, sent in self._current.sent.items()}
        for event in self.log[logged:] if owner is self.running else ():
            if type(event) in inboxes:
                self._add_to_inbox(event)

    @property
    def is_out_of_turn(self) -> bool:
        return self._out_of_turn is not None

    def renumber(self, places: Mapping[int, int]) -> None:
        """The running order has changed. This gives the new place for each old one."""
        for batch in filter(None, (self._current, self._missed)):
            batch.renumber(places)

    def _keep_missed(self, frozen: bool) -> None:
        if self._missed is None or self._has_thawed:
            self._missed = Batch(self._previous.copy().sent, {}) if frozen else None
        else:
            # Those that stood still had no turn in the last tick, so all of it is news to them.
            for event_type, sent in self._previous.sent.items():
                self._missed.sent.setdefault(event_type, []).extend((event, BETWEEN_TICKS) for event, _ in sent)
        self._has_thawed = not frozen

    # For snapshots

    def save(self) -> SavedEvents:
        return SavedEvents(self._current.copy(), self._missed and self._missed.copy(), self._has_thawed)

    def restore(self, saved: SavedEvents) -> None:
        self._current, self._previous, self.log = saved.current.copy(), Batch({}, {}), []
        self._missed, self._has_thawed = saved.missed and saved.missed.copy(), saved.has_thawed
        self._inbox_owner = None
