"""Put systems in running order, by their phases and by `before`, `after` and `replaces`."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from ecs_games.core.errors import GameError, unknown
from ecs_games.core.schedule.system import Phase, System


class OrderError(GameError):
    """A system cannot have the place that it asks for."""

    def __init__(self, message: str, system: System) -> None:
        super().__init__(message)
        self.system = system


@dataclass(eq=False)
class _Seat:
    """A place in the order. It still answers to the name of a system that has been replaced in it."""

    sitters: list[System]
    """The system that it was made for, and then each that has replaced the one before."""
    phase: Phase
    before: list["_Seat"] = field(default_factory=list)
    after: list["_Seat"] = field(default_factory=list)

    @property
    def system(self) -> System:
        return self.sitters[-1]


class _Names:
    """The systems that a name can mean."""

    def __init__(self, systems: Iterable[System]) -> None:
        self._systems = list(dict.fromkeys(systems))

    def called(self, name: str) -> list[System]:
        return [each for each in self._systems if each.name == name]

    def meant_by(self, asker: System, name: str) -> list[System]:
        """To a game's own system, the game's own name wins. Built-in systems know only one another."""
        if not (named := self.called(name)):
            raise OrderError(unknown("system", name, dict.fromkeys(each.name for each in self._systems)), asker)
        others = [each for each in named if each is not asker] or [asker]
        return [each for each in others if each.built_in == asker.built_in] or others


def arrange(
    systems: Sequence[System], known: Sequence[System] = (), without: Collection[str] = ()
) -> list[System]:
    """By phase, and then as declared. A system may name a `known` one that is not among these."""
    names = _Names((*systems, *known))
    seats = _seat(systems, names)
    _link(seats, names)
    ordered = []
    for phase in Phase:
        in_phase = sorted((seat for seat in seats if seat.phase is phase), key=lambda s: s.sitters[0].last)
        ordered += _obey(_by_priority(in_phase))
    # Switching off a system that has been replaced leaves its replacement on.
    off = [each for name in without for each in _switched_off(names.called(name))]
    return [_seated(seat) for seat in ordered if seat.system not in off]


def draws(system: System, known: Sequence[System]) -> bool:
    """Whether its phase is RENDER, which it may have from a `known` system that it names."""
    try:
        return (_phase_of(system, _Names(known)) if system.follows_phase else system.phase) is Phase.RENDER
    except OrderError:
        return system.phase is Phase.RENDER


def _switched_off(named: list[System]) -> list[System]:
    """A game switches a built-in system off to put its own in its stead, which may have the same name."""
    return [each for each in named if each.built_in] or named


def _seat(systems: Sequence[System], names: _Names) -> list[_Seat]:
    seats = [_Seat([each], _phase_of(each, names)) for each in systems if each.replaces is None]
    # A replacement may itself be replaced, by one that is declared earlier.
    for *replaced, each in sorted((_line_of(each, names) for each in systems if each.replaces), key=len):
        seat = next((seat for seat in seats if seat.sitters[0] is replaced[0]), None)
        if seat is None:
            seats.append(seat := _Seat(replaced, _phase_of(replaced[0], names)))
        if seat.system not in replaced:
            raise OrderError(f"{seat.system.name} already replaces {each.replaces}; keep one of the two", each)
        seat.sitters = [*replaced, each]
    return seats


def _line_of(system: System, names: _Names) -> list[System]:
    """Those that it replaces, from the first, and then itself."""
    line = [system]
    while name := line[0].replaces:
        line.insert(0, names.meant_by(line[0], name)[0])
        if line[0] in line[1:]:
            raise OrderError(f"{system.name} replaces itself, in a circle; name a built-in system", system)
    return line


def _phase_of(system: System, names: _Names) -> Phase:
    seen = []
    while system.follows_phase and system not in seen:
        seen.append(system)
        system = names.meant_by(system, system.replaces or (*system.before, *system.after)[0])[0]
    return system.phase


def _link(seats: list[_Seat], names: _Names) -> None:
    """Turn each `before` and `after` into seats of the same phase. Those of other phases are only checked."""
    seat_of = {each: seat for seat in seats for each in seat.sitters}
    for seat in seats:
        for asker in seat.sitters:
            asked = [("before", name) for name in asker.before] + [("after", name) for name in asker.after]
            for word, name in asked:
                for other in filter(None, map(seat_of.get, names.meant_by(asker, name))):
                    if other.phase is seat.phase:
                        (seat.before if word == "before" else seat.after).append(other)
                    elif (other.phase < seat.phase) == (word == "before"):
                        why = f"{asker.name} is in {seat.phase.name}, so it cannot run {word} {name}"
                        theirs = other.phase.name
                        raise OrderError(f"{why}, which is in {theirs}; give it Phase.{theirs}", asker)


def _by_priority(seats: list[_Seat]) -> list[_Seat]:
    """Processors trade places among themselves, the highest `priority` first."""
    processors = [seat for seat in seats if seat.system.processor]
    ranked = iter(sorted(processors, key=lambda seat: -getattr(seat.system.processor, "priority", 0)))
    return [next(ranked) if seat in processors else seat for seat in seats]


def _obey(seats: list[_Seat]) -> list[_Seat]:
    """`after` puts a system just after another, and `before` moves it up to just before."""
    asking = sorted((seat for seat in seats if seat.before or seat.after), key=_depth)
    for seat in asking:
        at = seats.index(seat)
        seats.remove(seat)
        if followed := [index for index, other in enumerate(seats) if other in seat.after]:
            at = followed[-1] + 1
            while at < len(seats) and seats[at].after and seats[at] in asking[: asking.index(seat)]:
                at += 1
        led = [index for index, other in enumerate(seats) if other in seat.before]
        seats.insert(min([at, *led]), seat)
    return _untangle(seats, asking) if asking else seats


def _depth(seat: _Seat) -> int:
    """More for one that names another that asks for a place, since that one must be seated first."""
    reached = [seat]
    for each in reached:
        reached += [other for other in (*each.before, *each.after) if other not in reached]
    return sum(bool(each.before or each.after) for each in reached)


def _untangle(seats: list[_Seat], asking: list[_Seat]) -> list[_Seat]:
    """Those who ask may name one another. The rest never change their order for them."""
    graph = TopologicalSorter[_Seat](dict.fromkeys(seats, ()))
    for earlier, later in pairwise(seat for seat in seats if seat not in asking):
        graph.add(later, earlier)
    for seat in asking:
        graph.add(seat, *seat.after)
        for other in seat.before:
            graph.add(other, seat)
    try:
        graph.prepare()
    except CycleError as error:
        circle = [seat.system for seat in error.args[1]]
        culprit = max(circle, key=lambda each: (not each.built_in, bool(each.before or each.after)))
        names = " before ".join(each.name for each in circle)
        raise OrderError(
            f"these systems would run in a circle: {names}; drop a before or an after", culprit
        ) from None
    ordered: list[_Seat] = []
    ready: list[_Seat] = []
    while graph.is_active():
        ready = sorted([*ready, *graph.get_ready()], key=seats.index)
        ordered.append(ready.pop(0))
        graph.done(ordered[-1])
    return ordered


def _seated(seat: _Seat) -> System:
    if not seat.system.follows_phase:
        return seat.system
    try:
        return replace(seat.system, phase=seat.phase, last=seat.sitters[0].last).check()
    except TypeError as error:
        raise OrderError(str(error), seat.system) from None
