"""How loading grows with a maze's area, and whether memory stays flat. See docs/performance.md."""

import gc
import sys
import time
import tracemalloc

import boards
import ours

from ecs_games import Playthrough, load_game
from ecs_games.loading.finding import shipped_games

TICKS, WORLDS = 40_000, 10_000


def loading() -> None:
    print("| Maze | Time | For each cell | Peak memory | For each cell |\n|---|---|---|---|---|")
    for width, height in ((28, 31), (89, 98), (300, 300)):
        load, cells, times = boards.load_maze(width, height), width * height, []
        for _ in range(3):
            gc.collect()
            began = time.thread_time()
            load()
            times.append(time.thread_time() - began)
        tracemalloc.start()
        load()
        peak, seconds = tracemalloc.get_traced_memory()[1], min(times)
        tracemalloc.stop()
        each = f"{seconds / cells * 1e6:.0f} µs | {peak / 1e6:.1f} MB | {peak / cells / 1e3:.1f} kB"
        print(f"| {width}x{height} | {seconds * 1e3:,.0f} ms | {each} |", flush=True)


def flat(name: str, work: ours.Work, times: int) -> None:
    """Python's count of live blocks, after each quarter of the work."""
    counts = []
    for _ in range(4):
        for _ in range(times // 4):
            work()
        gc.collect()
        counts.append(f"{sys.getallocatedblocks():,}")
    print(f"| {name} | {' | '.join(counts)} |", flush=True)


if __name__ == "__main__":
    loading()
    print("\n| Live blocks after | 1/4 | 1/2 | 3/4 | All |\n|---|---|---|---|---|")
    for game in shipped_games():
        flat(f"{TICKS:,} ticks of {game}", ours.random_ticks(game, longest=2_000), TICKS)
    snake = load_game("snake")
    flat(f"{WORLDS:,} worlds", lambda: Playthrough(snake).step(), WORLDS)
