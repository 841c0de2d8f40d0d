"""The solver, and a search that knows only Sokoban. Each figure is for one state, over the same levels.

Also the two ways in which an agent looks one decision ahead.
"""

import time
import tracemalloc
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial

from measuring import Work

import ecs_games

_LEVELS = (2, 4, 5, 6)
"""Of the shipped ones. They have from 800 to 9,000 states."""


def plain_search(rows: Sequence[str]) -> int:
    """Breadth first, with the crates as bits. It gives the number of states that it saw."""
    width = max(map(len, rows))
    cells = "".join(row.ljust(width) for row in rows)
    walls, goals, crates = (
        sum(1 << at for at, char in enumerate(cells) if char in chars) for chars in ("#", ".*+", "$*")
    )
    start = next(at for at, char in enumerate(cells) if char in "@+"), crates
    came_from, frontier = {start: start}, deque([start])
    while frontier:
        keeper, crates = state = frontier.popleft()
        for step in (-width, -1, width, 1):
            ahead, moved = keeper + step, crates
            if walls >> ahead & 1:
                continue
            if crates >> ahead & 1:
                if (walls | crates) >> ahead + step & 1:
                    continue
                moved ^= 1 << ahead | 1 << ahead + step
            if (ahead, moved) not in came_from:
                came_from[ahead, moved] = state
                if moved == goals:
                    return len(came_from)
                frontier.append((ahead, moved))
    return len(came_from)


def _our_searches() -> list[Callable[[], int]]:
    plays = [ecs_games.Playthrough("sokoban", first=number) for number in _LEVELS]
    return [lambda play=play: ecs_games.solve(play).states for play in plays]


def _plain_searches() -> list[Callable[[], int]]:
    levels = ecs_games.load_game("sokoban").levels
    return [partial(plain_search, levels[number - 1].rows) for number in _LEVELS]


def _time(searches: list[Callable[[], int]]) -> float:
    states, began = 0, time.thread_time()
    while time.thread_time() - began < 0.2:
        states += sum(search() for search in searches)
    return (time.thread_time() - began) / states


def _memory(searches: list[Callable[[], int]]) -> float:
    states = peaks = 0
    for search in searches:
        tracemalloc.start()
        states += search()
        peaks += tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    return peaks / states


def our_time() -> Work:
    return partial(_time, _our_searches())


def plain_time() -> Work:
    return partial(_time, _plain_searches())


def our_memory() -> Work:
    return partial(_memory, _our_searches())


def plain_memory() -> Work:
    return partial(_memory, _plain_searches())


def _under_way() -> ecs_games.Playthrough:
    return ecs_games.Playthrough("pacman").after("left").after("left").after("left")


def after() -> Work:
    return partial(_under_way().after, "left")


def trying() -> Work:
    """At a commit that has no `trying`, this is `after`."""
    play = _under_way()

    def look_ahead() -> None:
        with play.trying("left"):
            pass

    return look_ahead if hasattr(play, "trying") else after()
