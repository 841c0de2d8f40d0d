"""What a playthrough keeps from level to level: the levels that it has left, and how it entered this one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ecs_games.core.state.snapshot import Snapshot


class Arrival(NamedTuple):
    """What was carried into a level. A saved game stores these fields in this order."""

    tick: int = 0
    variables: Mapping[str, int] = {}
    held: tuple[str, ...] = ()
    with_players: bool = False
    """The players came from the level before, and are not this level's own."""


@dataclass(frozen=True, slots=True)
class Journey:
    """It is never changed, so snapshots and clones of a playthrough can share it."""

    remembered: Mapping[int, Snapshot] = field(default_factory=dict)
    """With `remember`, each level that has been left, by number and without its players."""
    entry: Snapshot | None = None
    """This level as the players entered it, for a restart. None if building it again gives the same."""
    arrival: Arrival = field(default_factory=Arrival)
