"""One world's systems in running order, with which of them are switched on and awake."""

from collections.abc import Mapping, Sequence

from ecs_games.core.system import Phase, System


class Slot:
    """A system's place in one world's schedule."""

    __slots__ = (
        "built_in",
        "due",
        "index",
        "name",
        "needed",
        "next",
        "run",
        "system",
        "wakeful",
        "while_frozen",
    )

    def __init__(self, system: System, index: int, needed: object = False, name: str = "") -> None:
        self.system, self.index, self.built_in = system, index, system.built_in
        self.name = name or system.name
        """The same in a clone, and after other systems have been added."""
        self.due, self.wakeful, self.while_frozen = True, not system.on, system.while_frozen
        self.needed = needed
        """True while there is what it needs: for a component, the live set of the entities that have one."""
        self.run = system.runner
        self.next: Slot | None = None
        """The next that is switched on. Unlike a list, a chain can be added to in the middle of a tick."""


def from_one_step_to_the_next(slots: list[Slot]) -> list[Slot]:
    """Those that run for `each_cell`: first what comes of a step, and then what chooses the next."""
    chosen = [slot for slot in slots if slot.system.each_cell]
    return sorted(chosen, key=lambda slot: slot.system.phase < Phase.MOVE)


class Order:
    """What a schedule is made from. It never changes, so worlds share it."""

    def __init__(self, ordered: list[System], declared: Sequence[System]) -> None:
        self.at_start = [each for each in ordered if each.phase is Phase.START]
        self.at_render = [each for each in ordered if each.phase is Phase.RENDER]
        self.ticking = [each for each in ordered if Phase.START < each.phase < Phase.RENDER]
        self.names = [""] * len(self.ticking)
        # Of two with one name, the one that came first keeps it, wherever the other runs.
        seniority = {id(each.function): at for at, each in enumerate(declared)}
        for index, each in sorted(enumerate(self.ticking), key=lambda row: seniority[id(row[1].function)]):
            name = each.name
            while name in self.names:
                name += "'"
            self.names[index] = name


class Schedule:
    def __init__(self, order: Order) -> None:
        self.order, self.names = order, order.names
        self.at_start, self.at_render = order.at_start, order.at_render
        self.slots = [Slot(each, index, False, order.names[index]) for index, each in enumerate(order.ticking)]
        self.each_cell = from_one_step_to_the_next(self.slots)
        self.listeners: dict[type, list[Slot]] = {}
        self._by_need: dict[type | None, list[Slot]] = {}
        for slot in self.slots:
            self._by_need.setdefault(slot.system.needs, []).append(slot)
        self._waiting = set(self._by_need)
        self.first: Slot | None = None

    def switch(self, need: type | None, needed: object) -> None:
        if need in self._by_need:
            self.switch_all({need: needed})

    def switch_all(self, needs: Mapping[type | None, object]) -> None:
        waiting = len(self._waiting)
        for need in self._by_need.keys() & needs.keys():
            for slot in self._by_need[need]:
                slot.needed = needs[need]
                for event_type in slot.system.on if need in self._waiting else ():
                    self.listeners.setdefault(event_type, []).append(slot)
            self._waiting.discard(need)
        if len(self._waiting) < waiting:
            self.first = None
            for slot in reversed(self.switched_on()):
                slot.next, self.first = self.first, slot

    def switched_on(self) -> list[Slot]:
        """Those whose need has been met at some time. The others are not even looked at in a tick."""
        return [slot for slot in self.slots if slot.system.needs not in self._waiting]
