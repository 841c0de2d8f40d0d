"""Put systems in running order, by their phases and by `before`, `after` and `replaces`."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from ecs_games.core.errors import GameError, unknown
from ecs_games.core.system import Phase, System


class OrderError(GameError):
    """A system cannot have the place that it asks for."""

    def __init__(self, message: str, system: System) -> None:
        super().__init__(message)
        self.system = system


@dataclass(eq=False)
class _Seat:
    """A place in the order. It keeps its name when another system takes it over."""

    system: System
    names: set[str]
    phase: Phase
    last: bool
    before: tuple[str, ...]
    after: tuple[str, ...]


def arrange(
    systems: Sequence[System], known: Sequence[System] = (), without: Collection[str] = ()
) -> list[System]:
    """By phase, and then as declared. A system may name a `known` one that is not among these."""
    everything = {each.name: each for each in (*reversed(systems), *known)}
    for each in systems:
        for name in filter(None, (*each.before, *each.after, each.replaces)):
            if name not in everything:
                raise OrderError(unknown("system", name, everything), each)
    seats = _seat(systems, everything)
    ordered = []
    for phase in Phase:
        in_phase = sorted((seat for seat in seats if seat.phase is phase), key=lambda seat: seat.last)
        ordered += _obey(_by_priority(in_phase))
    _check_phases(ordered)
    return [_seated(seat) for seat in ordered if seat.names.isdisjoint(without) or _stands_in(seat, without)]


def _seat(systems: Sequence[System], everything: dict[str, System]) -> list[_Seat]:
    def new_seat(each: System) -> _Seat:
        return _Seat(each, {each.name}, _phase_of(each, everything), each.last, each.before, each.after)

    seats = [new_seat(each) for each in systems if each.replaces is None]
    # A replacement may itself be replaced, by one that is declared earlier.
    for each in sorted(
        (s for s in systems if s.replaces), key=lambda s: bool(everything[s.replaces or ""].replaces)
    ):
        seat = next((seat for seat in seats if each.replaces in seat.names), None)
        if seat is None and everything[each.replaces or ""].replaces:
            raise OrderError(f"{each.name} replaces itself, in a circle; name a built-in system", each)
        if seat is None:
            seats.append(seat := new_seat(everything[each.replaces or ""]))
        if seat.system.name != each.replaces or seat.system.replaces == each.replaces:
            raise OrderError(f"{seat.system.name} already replaces {each.replaces}; keep one of the two", each)
        seat.system, seat.before, seat.after = each, seat.before + each.before, seat.after + each.after
        seat.names.add(each.name)
    return seats


def _phase_of(system: System, everything: dict[str, System]) -> Phase:
    seen = []
    while system.follows_phase and system not in seen:
        seen.append(system)
        system = everything[system.replaces or (*system.before, *system.after)[0]]
    return system.phase


def _by_priority(seats: list[_Seat]) -> list[_Seat]:
    """Processors trade places among themselves, the highest `priority` first."""
    processors = [seat for seat in seats if seat.system.processor]
    ranked = iter(sorted(processors, key=lambda seat: -getattr(seat.system.processor, "priority", 0)))
    return [next(ranked) if seat in processors else seat for seat in seats]


def _obey(seats: list[_Seat]) -> list[_Seat]:
    """`after` puts a system just after another, and `before` moves it up to just before."""
    asking = [seat for seat in seats if seat.before or seat.after]
    for seat in asking:
        at = seats.index(seat)
        seats.remove(seat)
        if followed := [index for index, other in enumerate(seats) if not other.names.isdisjoint(seat.after)]:
            at = followed[-1] + 1
            while at < len(seats) and seats[at].after and seats[at] in asking[: asking.index(seat)]:
                at += 1
        led = [index for index, other in enumerate(seats) if not other.names.isdisjoint(seat.before)]
        seats.insert(min([at, *led]), seat)
    return _untangle(seats, asking) if asking else seats


def _untangle(seats: list[_Seat], asking: list[_Seat]) -> list[_Seat]:
    """Those who ask may name one another. The rest never change their order for them."""
    graph = TopologicalSorter[_Seat](dict.fromkeys(seats, ()))
    for earlier, later in pairwise(seat for seat in seats if seat not in asking):
        graph.add(later, earlier)
    for seat in asking:
        graph.add(seat, *(other for other in seats if not other.names.isdisjoint(seat.after)))
        for other in seats:
            if not other.names.isdisjoint(seat.before):
                graph.add(other, seat)
    try:
        graph.prepare()
    except CycleError as error:
        circle = [seat.system for seat in error.args[1]]
        culprit = next(each for each in circle if (each.before or each.after) and not each.built_in)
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


def _check_phases(seats: list[_Seat]) -> None:
    phases = {name: seat.phase for seat in seats for name in seat.names}
    for seat in seats:
        wrong = [f"before {name}" for name in seat.before if phases.get(name, seat.phase) < seat.phase]
        wrong += [f"after {name}" for name in seat.after if phases.get(name, seat.phase) > seat.phase]
        if wrong:
            theirs = phases[wrong[0].partition(" ")[2]].name
            why = (
                f"{seat.system.name} is in {seat.phase.name}, so it cannot run {wrong[0]}, which is in {theirs}"
            )
            raise OrderError(f"{why}; give it Phase.{theirs}", seat.system)


def _stands_in(seat: _Seat, without: Collection[str]) -> bool:
    """Switching off a system that has been replaced leaves its replacement on."""
    return seat.system.replaces is not None and seat.system.name not in without


def _seated(seat: _Seat) -> System:
    if not seat.system.follows_phase:
        return seat.system
    try:
        return replace(seat.system, phase=seat.phase, last=seat.last).check()
    except TypeError as error:
        raise OrderError(str(error), seat.system) from None
