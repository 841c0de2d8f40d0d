"""A world's systems, sorted into when they run."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from ecs_games.core.schedule.ordering import arrange
from ecs_games.core.schedule.system import Phase, System


class Plan:
    """It never changes, so worlds share it."""

    def __init__(self, declared: Sequence[System], known: Sequence[System], without: Collection[str]) -> None:
        """Of the `known` systems, only the built-in ones that draw run without being `declared`."""
        drawing = [
            each for each in known if each.phase is Phase.RENDER and each.built_in and each not in declared
        ]
        ordered = arrange([*drawing, *declared], known, without)
        self.at_start = [each for each in ordered if each.phase is Phase.START]
        self.at_render = [each for each in ordered if each.phase is Phase.RENDER]
        self.each_tick = [each for each in ordered if Phase.START < each.phase < Phase.RENDER]
        self.names = _unique_names(self.each_tick, declared)
        """One for each system of a tick. Snapshots know the systems by these."""


def plan_for(declared: tuple[System, ...], known: tuple[System, ...], without: tuple[str, ...]) -> Plan:
    # A plan with a game's own systems is not remembered, since they may hold on to anything.
    is_usual = all(each.built_in for each in (*known, *declared))
    return (_remembered_plan if is_usual else Plan)(declared, known, without)


_remembered_plan = lru_cache(maxsize=32)(Plan)


def _unique_names(systems: list[System], declared: Sequence[System]) -> list[str]:
    """Of two with one name, the one that was declared first keeps it, wherever the other runs."""
    names = [""] * len(systems)
    seniority = {id(each.function): at for at, each in enumerate(declared)}
    for place, each in sorted(enumerate(systems), key=lambda row: seniority[id(row[1].function)]):
        name = each.name
        while name in names:
            name += "'"
        names[place] = name
    return names
