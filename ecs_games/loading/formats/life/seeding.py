"""Turn a Life pattern into a level, and an automaton back into RLE."""

import itertools
import re
import textwrap
from dataclasses import replace

from ecs_games.components import Automaton
from ecs_games.core import limits
from ecs_games.core.errors import GameError
from ecs_games.loading.formats.declare import LevelFile, LevelPlan, Placed
from ecs_games.loading.formats.life.patterns import read_pattern
from ecs_games.loading.formats.life.rule_strings import spell_rule, with_rule
from ecs_games.loading.formats.pasted import level_lines
from ecs_games.loading.problems import Spot, fault
from ecs_games.systems.life.bitboards import live_cells, paint

_LEAST_BOARD, _MARGIN = (48, 32), 10


def plan_of_pattern(file: LevelFile) -> LevelPlan:
    kind, plain = next(((k, found) for k in file.kinds.values() if (found := k.find(Automaton))), (None, None))
    if kind is None or plain is None:
        raise file.fault('this game has no kind to hold a pattern; add grid = { automaton = "cell" }')
    pattern = read_pattern(level_lines(file), file.name)
    automaton = replace(with_rule(plain, *pattern.rule) if pattern.rule else plain, tiles={})
    spans = pattern.spans or [(0, 0, 0)]
    left, top = min(x for x, _, _ in spans), min(y for _, y, _ in spans)
    right, bottom = max(x + length for x, _, length in spans), max(y for _, y, _ in spans) + 1
    if automaton.size:
        size = automaton.size
        dx, dy = (
            _centring(size[axis], *extent, pattern.declared[axis], pattern.position and pattern.position[axis])
            for axis, extent in enumerate(((left, right), (top, bottom)))
        )
        if right - left > size[0] or bottom - top > size[1]:
            spot = pattern.rule[1] if pattern.rule else Spot(file.name)
            raise fault(
                spot, f"this pattern is {right - left} by {bottom - top}; make its grid at least as large"
            )
        spans = [(x + dx, y + dy, length) for x, y, length in spans]
        left, top, right, bottom = 0, 0, *size
    else:
        size = (
            max(right - left + 2 * _MARGIN, _LEAST_BOARD[0]),
            max(bottom - top + 2 * _MARGIN, _LEAST_BOARD[1]),
        )
    try:
        paint(automaton, spans)
    except GameError as error:
        raise file.fault(str(error)) from None
    width, height = (min(side, limits.BOARD_SIDE) for side in size)
    origin = ((width - left - right) // 2, (height - top - bottom) // 2)
    return LevelPlan(title=pattern.title, size=(width, height), placed=[Placed(kind.name, origin, [automaton])])


def _centring(side: int, first: int, end: int, declared: int, position: int | None) -> int:
    """As Golly places it: by its stated position or size, unless that would put cells off the grid."""
    shift = side // 2 + (-(declared // 2) if position is None else position)
    stated = declared > 0 and first + shift >= 0 and end + shift <= side
    return shift if stated else side // 2 - (end - first) // 2 - first


def to_rle(automaton: Automaton, title: str = "") -> str:
    cells = sorted((y, x) for x, y in live_cells(automaton))
    left, top, (width, height) = 0, 0, automaton.size or (0, 0)
    if cells and not automaton.size:
        left, top = min(x for _, x in cells), cells[0][0]
        width, height = max(x for _, x in cells) - left + 1, cells[-1][0] - top + 1
    runs: list[tuple[int, str]] = []
    x, y = left, top
    # Cells side by side have the same difference between their x and their place in the list.
    for (row, _), run in itertools.groupby(enumerate(cells), lambda item: (item[1][0], item[1][1] - item[0])):
        columns = [column for _, (_, column) in run]
        runs += [(row - y, "$"), (columns[0] - (x if row == y else left), "b"), (len(columns), "o")]
        x, y = columns[-1] + 1, row
    words = " ".join(f"{count if count > 1 else ''}{mark}" for count, mark in runs if count) + " !"
    body = "\n".join(line.replace(" ", "") for line in textwrap.wrap(words, 70))
    name = f"#N {re.sub(r'[^ -~]', '?', title)}\n" if title else ""
    return f"{name}x = {width}, y = {height}, rule = {spell_rule(automaton)}\n{body}\n"
