"""A system's entry in one world's schedule."""

from collections import defaultdict

from ecs_games.core.schedule.system import System

BEFORE_TICK, BETWEEN_TICKS = -1, 1_000_000
"""The places in the running order of what comes before every system of a tick, and after them all."""


class Slot:
    __slots__ = ("always_due", "is_due", "is_needed", "name", "place", "run", "system", "while_frozen")

    def __init__(self, system: System, place: int, name: str = "") -> None:
        self.system, self.run, self.while_frozen = system, system.runner, system.while_frozen
        self.place = place
        """Where it stands in the running order."""
        self.name = name or system.name
        """The same in a clone, and after other systems have been added."""
        self.is_due = True
        """False while it sleeps, until something that it is `on` comes."""
        self.always_due = not system.on
        self.is_needed: object = True
        """True while the world has what it `needs`. For a component, the live set of those that have one."""


class Sleepers(defaultdict[type, list[Slot]]):
    """For each type of event or change, the systems that it wakes."""

    def __init__(self) -> None:
        super().__init__(list)

    def wake(self, reason: type) -> None:
        for slot in self.get(reason, ()):
            slot.is_due = True


OUTSIDE = Slot(System("outside", lambda _: None, while_frozen=True), BETWEEN_TICKS)
"""Stands for whoever uses the world between ticks."""
