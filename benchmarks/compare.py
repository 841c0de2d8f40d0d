"""Run ecs-games and its peers by turns, and print the ratios. See docs/performance.md.

python benchmarks/compare.py [WORD...]    only the rows whose names hold one of the words
"""

import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import editing
import ours
import peers
import windows

Work = Callable[[], object]
_ROUNDS, _ROUND_SECONDS = 9, 0.25


class Row(NamedTuple):
    name: str
    ours: Callable[[], Work]
    theirs: Callable[[], Work]
    against: str
    target: float | None
    as_cost: bool = False
    """The ratio is of our cost to theirs, and the target is a ceiling."""


ROWS = (
    Row("Pac-Man tick", partial(ours.random_ticks, "pacman"), peers.ale_frame, "ALE frame", 5),
    Row("Pac-Man tile-round, 8 ticks", ours.pacman_round, peers.pacai_round, "pacai round", None),
    Row("Tetris move", ours.tetris_move, peers.tetris_move, "`tetris`", 3),
    Row("Tetris piece placed", ours.tetris_piece, peers.tetris_piece, "`tetris`", 3),
    Row("Tetris as Gymnasium", partial(ours.gym_step, "tetris"), peers.tetris_gym_step, "tetris-gymnasium", 3),
    Row(
        "Snake step at length 100,000",
        partial(ours.snake_step, 100_000),
        partial(ours.snake_step, 10),
        "length 10",
        2,
        True,
    ),
    Row("Snake as Gymnasium", ours.snake_gym_step, peers.snake_gym_step, "gymnasium-snake-game", None),
    Row("Life, 512x512 torus", ours.life_generation, peers.numpy_generation, "eight `np.roll`", 2),
    Row("10,000 entities: spawn, despawn, iterate", ours.churn, peers.esper_churn, "raw esper", 10),
    Row("10,000 entities: the same", ours.churn, peers.list_churn, "a plain list", 1.5, True),
    Row(
        "`esper.create_entity` among 10,000",
        partial(ours.plain_create, 10_000),
        partial(ours.plain_create, 100),
        "among 100",
        1.5,
        True,
    ),
    Row(
        "Pac-Man tick, 10 times the area",
        partial(ours.maze_tick, 10),
        partial(ours.maze_tick, 1),
        "the usual maze",
        1.5,
        True,
    ),
    Row(
        "Generating a maze, 99x67",
        partial(ours.generate_maze, 99, 67),
        partial(ours.generate_maze, 31, 21),
        "a tenth of the area",
        15,
        True,
    ),
    Row(
        "1,000 colliding bodies",
        partial(ours.colliding_balls, 1000),
        partial(ours.colliding_balls, 100),
        "100",
        15,
        True,
    ),
    Row(
        "Editor stroke, 300x300",
        partial(editing.stroke, 300, 300),
        partial(editing.stroke, 28, 31),
        "28x31",
        3,
        True,
    ),
    Row("Pac-Man snapshot", ours.snapshot, peers.deep_copy, "deepcopy", 30),
    Row("Pac-Man frame", windows.our_frame, windows.draw_calls, "`draw_*` calls", 20),
    Row(
        "Camera frame, 300x300",
        partial(windows.camera_frame, 300),
        partial(windows.camera_frame, 30),
        "30x30",
        1.5,
        True,
    ),
)


def seconds_each(work: Work) -> float:
    """The CPU time of this thread, so that neither other programs nor the GL driver's threads count."""
    done, batch, began = 0, 1, time.thread_time()
    while (spent := time.thread_time() - began) < _ROUND_SECONDS:
        for _ in range(batch):
            work()
        done, batch = done + batch, max(done // 8, 1)
    return spent / done


def report(
    name: str, pairs: list[tuple[float, float]], unit: str, row: Row | None = None, most: float = 0
) -> None:
    as_cost, target = (row.as_cost, row.target) if row else (True, most)
    ratio = statistics.median(mine / theirs if as_cost else theirs / mine for mine, theirs in pairs)
    mine, theirs = (statistics.median(side) for side in zip(*pairs, strict=True))
    met = target is None or (ratio <= target if as_cost else ratio >= target)
    aim = f"{'at most ' * as_cost}{target:g}x{'' if met else ', **missed**'}" if target else ""
    against = row.against if row else "bare arcade"
    words = f"{ratio:.2f}x {'the cost' if as_cost else 'as fast'}"
    print(f"| {name} | {mine:,.1f} {unit} | {against}: {theirs:,.1f} {unit} | {words} | {aim} |", flush=True)


def main(words: list[str]) -> None:
    def wanted(name: str) -> bool:
        return not words or any(word.lower() in name.lower() for word in words)

    print("| Work | Ours | Against | Ratio | Target |\n|---|---|---|---|---|")
    for row in (row for row in ROWS if wanted(row.name)):
        try:
            both = row.ours(), row.theirs()
        except (ImportError, windows.NoWindowError) as error:
            print(f"| {row.name} | not run: {error} | | | |")
            continue
        pairs = [(seconds_each(both[0]) * 1e6, seconds_each(both[1]) * 1e6) for _ in range(_ROUNDS + 1)]
        report(row.name, pairs[1:], "µs", row)
    if wanted("Launch"):
        try:
            launches = [(windows.launch(ours=True), windows.launch(ours=False)) for _ in range(5)]
        except windows.NoWindowError as error:
            print(f"| Launch | not run: {error} | | | |")
            return
        report("Launch to first frame", [(mine[0], bare[0]) for mine, bare in launches], "ms", most=2)
        report("Peak memory", [(mine[1], bare[1]) for mine, bare in launches], "MB", most=1.5)


if __name__ == "__main__":
    main(sys.argv[1:])
