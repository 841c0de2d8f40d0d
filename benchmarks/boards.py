"""Work on large boards. Each function sets up, and gives one unit of work to repeat."""

import random
import time
import tracemalloc
from pathlib import Path
from typing import Any

from measuring import Work
from ours import level_file

from ecs_games import Game, Playthrough, load_game

_KINDS: dict[str, Any] = {
    "wall": {"collider": "solid"},
    "dot": {"look": "dot"},
    "coin": {"look": "circle"},
    "gate": {"portal": True},
    "hero": {"player": "steer", "velocity": "left 8"},
    "hound": {"ai": "chase hero shortest", "velocity": "8"},
}
_LEGEND = {"#": "wall", ".": "dot", "O": "gate", "@": "hero", "h": "hound"}


def streets(width: int, height: int, floor: str = " ") -> list[list[str]]:
    """Mazes of one pattern, so that only their size differs. A street runs all round the inside of the wall."""

    def is_street(x: int, y: int) -> bool:
        inside = 0 < x < width - 1 and 0 < y < height - 1
        return inside and (y % 3 == 1 or x % 5 == 1 or x == width - 2 or y == height - 2)

    return [[floor if is_street(x, y) else "#" for x in range(width)] for y in range(height)]


def _picture(rows: list[list[str]]) -> str:
    return "".join("".join(row) + "\n" for row in rows)


def maze_file(width: int, height: int) -> Path:
    rows = streets(width, height, ".")
    rows[1][1:7] = "P.GGGG"
    return level_file(f"grid{width}.txt", _picture(rows))


def load_maze(width: int, height: int) -> Work:
    game, path = load_game("pacman"), maze_file(width, height)
    return lambda: Playthrough(game, game.read_levels(path))


def memory_to_load(width: int, height: int) -> Work:
    load = load_maze(width, height)

    def peak() -> int:
        tracemalloc.start()
        load()
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    return peak


def _worst_tick(game: Game) -> Work:
    """Each unit is a new game, and gives the seconds that the slowest of its first 60 ticks took."""

    def work() -> float:
        play, worst = Playthrough(game), 0.0
        for _ in range(60):
            began = time.thread_time()
            play.step()
            worst = max(worst, time.thread_time() - began)
        return worst

    return work


def chase(side: int, portals: bool = False) -> Work:
    """Four chasers start in the corner that is furthest from the hero, who keeps moving."""
    rows = streets(side, side)
    rows[1][1:5], rows[-2][-2] = "hhhh", "@"
    if portals:
        rows[1][-2] = rows[-2][1] = "O"
    return _worst_tick(Game("chase", levels=[_picture(rows)], legend=_LEGEND, kinds=_KINDS))


def spawn_at_random(side: int, floor: str = " ") -> Work:
    """On a `floor` of dots, there are only a few free cells to be found."""
    rows = streets(side, side, floor)
    rows[1][1:12] = "@" + " " * 10
    rules = [{"every": 0.25, "do": "spawn coin at random"}]
    return _worst_tick(Game("coins", levels=[_picture(rows)], legend=_LEGEND, kinds=_KINDS, rules=rules))


def hunt(pairs: int, route: str) -> Work:
    """A tick at 100x100, in which each chaser steps towards the nearest of as many wanderers."""
    rows = streets(100, 100)
    cells = [(x, y) for y, row in enumerate(rows) for x, char in enumerate(row) if char == " "]
    for at, (x, y) in enumerate(random.Random(1).sample(cells, 2 * pairs)):
        rows[y][x] = "hr"[at % 2]
    legend = {"#": "wall", "h": "hound", "r": "rabbit"}
    kinds = {
        "wall": _KINDS["wall"],
        "hound": {"ai": f"chase rabbit {route}", "velocity": "60"},
        "rabbit": {"ai": "wander", "velocity": "60"},
    }
    play = Playthrough(Game("hunt", levels=[_picture(rows)], legend=legend, kinds=kinds))
    opening = play.snapshot()

    def tick() -> None:
        play.step()
        # Before long, every chaser would be at the heels of its quarry.
        if play.world.tick == 30:
            play.restore(opening)

    return tick
