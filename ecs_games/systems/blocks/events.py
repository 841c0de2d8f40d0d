"""What the systems for falling pieces report."""

from dataclasses import dataclass

from ecs_games.components import Cell


@dataclass(slots=True)
class Rotated:
    """A footprint turned. `kick` is the number of the wall kick that made it fit, or 0 if none was needed."""

    entity: int
    kick: int


@dataclass(slots=True)
class Locked:
    """A piece became blocks in these cells. `spin` is "full", "mini" or empty."""

    kind: str
    cells: tuple[Cell, ...]
    spin: str = ""
