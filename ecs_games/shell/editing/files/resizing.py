"""Choose which column or row a resize adds or removes, so that a level keeps its shape."""

from collections import Counter
from itertools import pairwise

from ecs_games.components import Player, Pushable, Velocity
from ecs_games.loading.language.legend import Legend

_LINES_SEARCHED = 4
"""How far inside a maze's outer wall a resize may act. Any further, and the change would be hard to find."""


class Resizer:
    """A line is a column if `by_columns`, and otherwise a row."""

    def __init__(self, rows: list[str], legend: Legend, floor: str, by_columns: bool, is_maze: bool) -> None:
        self._lines = ["".join(column) for column in zip(*rows, strict=True)] if by_columns else rows
        self._floor, self._last_inner = floor, max(len(self._lines) - 2, 0)
        inward = range(self._last_inner, 0, -1)
        self._searched = inward[:_LINES_SEARCHED] if is_maze else range(0)
        counts = Counter("".join(rows))
        still = {char for char in counts if not _moves(char, legend)}
        self._solids = set(filter(legend.is_wall, counts))
        # Other solids, such as doors and chests, are not to be multiplied.
        ends = (row.strip(floor)[:1] + row.strip(floor)[-1:] for row in rows)
        self._walls = self._solids & still & set("".join([rows[0], rows[-1], *ends]))
        open_cells = sum(count for char, count in counts.items() if char not in self._solids)
        self._filling = next((char for char in still - self._solids if 2 * counts[char] > open_cells), floor)
        """What most open cells hold, such as a pellet."""

    def line_to_add(self) -> tuple[int, str]:
        """Its place and its cells. It repeats the walls of the line before it, so none is cut.

        In a maze, that is a line with no corridor along it, which would become two cells wide.
        """
        source = next(filter(self._only_crosses_corridors, self._searched), self._last_inner)
        at = min(source + 1, len(self._lines) - 1)
        cells = (
            before
            if before in self._walls
            else self._filling
            if self._filling in (before, after)
            else self._floor
            for before, after in zip(self._lines[source], self._lines[at], strict=True)
        )
        return at, "".join(cells)

    def line_to_remove(self) -> int:
        """In a maze, one that can go without closing a corridor. Otherwise the last inside the outer wall."""
        return next(filter(self._is_spare, self._searched), self._last_inner)

    def _only_crosses_corridors(self, at: int) -> bool:
        line = self._lines[at]
        has_corridor = any(self._walls.isdisjoint(pair) for pair in pairwise(line))
        return not has_corridor and self._solids.intersection(line) <= self._walls

    def _is_spare(self, at: int) -> bool:
        """Whether it holds nothing special, and has the same walls as a line beside it."""
        before, own, after = ([char in self._walls for char in line] for line in self._lines[at - 1 : at + 2])
        return own in (before, after) and set(self._lines[at]) <= {*self._walls, self._filling, self._floor}


def _moves(char: str, legend: Legend) -> bool:
    stacks = legend.entries.get(char, ())
    return any(kind.find(part) for stack in stacks for kind in stack for part in (Player, Pushable, Velocity))
