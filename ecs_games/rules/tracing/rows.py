"""A trace as plain rows, and as text."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ecs_games.components import Cell, Kind
from ecs_games.core.world import World


@dataclass(slots=True)
class Row:
    """One time that a rule's trigger came."""

    tick: int
    file: str
    line: int
    fired: bool = False
    why: str = ""
    """The guard that failed, with its values, or each effect that did nothing."""
    self: str | None = None
    other: str | None = None
    cancelled: bool = False
    """It took the turn back."""

    @property
    def label(self) -> str:
        return f"{self.file}:{self.line}"

    @property
    def about(self) -> str:
        whom = (("self", self.self), ("other", self.other))
        return ", ".join(f"{word} {name}" for word, name in whom if name)

    @property
    def outcome(self) -> str:
        if not self.fired:
            return f"did not fire: {self.why}"
        return f"fired, but {self.why}" if self.why else "fired"


def name_of(world: World, entity: int | None, cell: Cell | None = None) -> str | None:
    """Its kind and number, as the inspector has them, or with no entity, the cell."""
    if entity is None:
        return cell and f"the cell {cell[0]},{cell[1]}"
    kind = world.find(entity, Kind)
    return f"{kind.name if kind else ''}#{entity}"


def runs_of(rows: Iterable[Row]) -> list[tuple[Row, Row]]:
    """The first and the last of each run of rows that say the same for tick after tick."""
    runs: list[tuple[Row, Row]] = []
    latest: dict[tuple[str, str, str], int] = {}
    for row in rows:
        at = latest.get(key := (row.label, row.about, row.outcome))
        if at is not None and runs[at][1].tick == row.tick - 1:
            runs[at] = runs[at][0], row
        else:
            latest[key] = len(runs)
            runs.append((row, row))
    return runs


def as_text(rows: Iterable[Row]) -> Iterator[str]:
    for first, last in runs_of(rows):
        when = f"tick {first.tick}" if first is last else f"ticks {first.tick}-{last.tick}"
        yield f"{when}: {first.label}{f' ({first.about})' if first.about else ''} {first.outcome}"


def last_of_trace(world: World, most: int = 20) -> list[str]:
    lines = list(as_text(world.events.trace.rows)) if world.events.trace else []
    return ["..."] * (len(lines) > most) + lines[-most:]
