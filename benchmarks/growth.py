"""Whether memory stays flat. See docs/performance.md."""

import gc
import sys

import ours
from measuring import Work

from ecs_games import Playthrough, load_game
from ecs_games.loading.finding import shipped_games

TICKS, WORLDS = 40_000, 10_000


def flat(name: str, work: Work, times: int) -> None:
    """Python's count of live blocks, after each quarter of the work."""
    counts = []
    for _ in range(4):
        for _ in range(times // 4):
            work()
        gc.collect()
        counts.append(f"{sys.getallocatedblocks():,}")
    print(f"| {name} | {' | '.join(counts)} |", flush=True)


if __name__ == "__main__":
    print("| Live blocks after | 1/4 | 1/2 | 3/4 | All |\n|---|---|---|---|---|")
    for game in shipped_games():
        flat(f"{TICKS:,} ticks of {game}", ours.random_ticks(game, longest=2_000), TICKS)
    snake = load_game("snake")
    flat(f"{WORLDS:,} worlds", lambda: Playthrough(snake).step(), WORLDS)
