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


def as_text(rows: Iterable[Row]) -> Iterator[str]:
    """A line for each row. One that is the same for tick after tick is given once, with its last tick."""
    runs: list[list[Row]] = []
    latest: dict[tuple[str, str, str], list[Row]] = {}
    for row in rows:
        run = latest.get(key := (row.label, row.about, row.outcome))
        if run and run[-1].tick == row.tick - 1:
            run.append(row)
        else:
            runs.append([row])
            latest[key] = runs[-1]
    for first, *rest in runs:
        when = f"ticks {first.tick}-{rest[-1].tick}" if rest else f"tick {first.tick}"
        yield f"{when}: {first.label}{f' ({first.about})' if first.about else ''} {first.outcome}"
