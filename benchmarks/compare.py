"""Run ecs-games and its peers by turns, and print the ratios. See docs/performance.md.

python benchmarks/compare.py [WORD...]                     only the rows whose names hold one of the words
python benchmarks/compare.py --against COMMIT [WORD...]    against the same work at that commit
"""

import argparse
import statistics
import subprocess
import tarfile
import tempfile
from functools import partial
from pathlib import Path
from typing import NamedTuple

import boards
import commands
import ours
import peers
import screens
import solving
import windows
from measuring import Measure, NotRunError, Side, own_figure, running, seconds_each

from ecs_games.loading.finding import shipped_games

HERE = Path(__file__).parent.parent.absolute()
_ROUNDS = 9
_IN_A_UNIT = {"µs": 1e6, "ms": 1e3, "kB": 1e-3, "MB": 1e-6}


class Row(NamedTuple):
    name: str
    ours: Side
    against: str
    theirs: Side
    unit: str = "µs"
    measure: Measure = seconds_each


def scaling(
    name: str, side: Side, size: tuple[object, ...], against: str, small: tuple[object, ...], *more
) -> Row:
    """The same work at two sizes."""
    return Row(name, partial(side, *size), against, partial(side, *small), *more)


ROWS = (
    Row("Pac-Man tick", partial(ours.random_ticks, "pacman"), "ALE frame", peers.ale_frame),
    Row("Pac-Man tile-round, 8 ticks", ours.pacman_round, "pacai round", peers.pacai_round),
    Row("Tetris move", ours.tetris_move, "`tetris`", peers.tetris_move),
    Row("Tetris piece placed", ours.tetris_piece, "`tetris`", peers.tetris_piece),
    Row("Tetris as Gymnasium", partial(ours.gym_step, "tetris"), "tetris-gymnasium", peers.tetris_gym_step),
    Row("Snake as Gymnasium", ours.snake_gym_step, "gymnasium-snake-game", peers.snake_gym_step),
    Row("Life, 512x512 torus", ours.life_generation, "eight `np.roll`", peers.numpy_generation),
    Row(
        "Solving Sokoban, a state",
        solving.our_time,
        "a search for Sokoban alone",
        solving.plain_time,
        "µs",
        own_figure,
    ),
    Row(
        "Solving Sokoban, memory for a state",
        solving.our_memory,
        "the same",
        solving.plain_memory,
        "kB",
        own_figure,
    ),
    Row("Pac-Man `snapshot`", ours.snapshot, "deepcopy", peers.deep_copy),
    Row("Pac-Man `clone`", ours.clone, "deepcopy", peers.deep_copy),
    Row("Pac-Man `trying`, a decision", solving.trying, "`after`", solving.after),
    Row("10,000 entities: spawn, despawn, iterate", ours.churn, "raw esper", peers.esper_churn),
    Row("10,000 entities: the same", ours.churn, "a plain list", peers.list_churn),
    scaling("`esper.create_entity` among 10,000", ours.plain_create, (10_000,), "among 100", (100,)),
    scaling("Snake step at length 100,000", ours.snake_step, (100_000,), "length 10", (10,)),
    scaling("Pac-Man tick, 10 times the area", ours.maze_tick, (10,), "the usual maze", (1,)),
    scaling(
        "Worst tick, four `shortest` chasers, 100x100", boards.chase, (100,), "30x30", (30,), "ms", own_figure
    ),
    scaling(
        "Worst tick, four `shortest` chasers, 300x300", boards.chase, (300,), "30x30", (30,), "ms", own_figure
    ),
    scaling(
        "Worst tick, `spawn at random`, 300x300",
        boards.spawn_at_random,
        (300,),
        "30x30",
        (30,),
        "ms",
        own_figure,
    ),
    scaling("100 greedy chasers of 100", boards.hunt, (100, "greedy"), "10 of 10", (10, "greedy")),
    scaling("100 `shortest` chasers of 100", boards.hunt, (100, "shortest"), "10 of 10", (10, "shortest")),
    scaling("1,000 colliding bodies", ours.colliding_balls, (1000,), "100", (100,)),
    scaling("Generating a maze, 99x67", ours.generate_maze, (99, 67), "a tenth of the area", (31, 21), "ms"),
    scaling("Loading a maze, 300x300", boards.load_maze, (300, 300), "30x30", (30, 30), "ms"),
    scaling("Loading it, peak memory", boards.memory_to_load, (300, 300), "30x30", (30, 30), "MB", own_figure),
    scaling("Seeking again to the end of a replay", screens.seek, (True,), "the first time", (False,), "ms"),
    scaling(
        "`check` of 3,000 Sokoban levels",
        commands.check,
        (),
        "with `--game`",
        ("--game", "sokoban"),
        "ms",
        own_figure,
    ),
    scaling("Editor stroke, 300x300", screens.stroke, (300, 300), "28x31", (28, 31)),
    Row("Pac-Man frame", windows.our_frame, "`draw_*` calls", windows.draw_calls),
    scaling("Camera frame, 300x300", windows.camera_frame, (300,), "30x30", (30,)),
    *(
        scaling(f"Launch of {game}", commands.launch, (game,), "bare arcade", (), "ms", own_figure)
        for game in shipped_games()
    ),
    scaling(
        "Memory at Pac-Man's first frame",
        commands.memory_at_launch,
        ("pacman",),
        "bare arcade",
        (),
        "MB",
        own_figure,
    ),
)


def compare(row: Row, their_checkout: Path) -> str:
    try:
        with (
            running(row.ours, row.measure, HERE) as mine,
            running(row.theirs, row.measure, their_checkout) as theirs,
        ):
            pairs = [(mine(), theirs()) for _ in range(1 if row.unit.endswith("B") else _ROUNDS)]
    except NotRunError as error:
        return f"| {row.name} | not run: {error} | | |"
    cost = statistics.median(first / second for first, second in pairs)
    first, second = (_spelt(statistics.median(side), row.unit) for side in zip(*pairs, strict=True))
    is_faster = cost < 1 and row.unit.endswith("s")
    ratio = f"{1 / cost:.2f}x as fast" if is_faster else f"{cost:.2f}x the cost"
    return f"| {row.name} | {first} | {row.against}: {second} | {ratio} |"


def _spelt(figure: float, unit: str) -> str:
    figure *= _IN_A_UNIT[unit]
    return f"{figure:,.{0 if figure >= 100 else 1 if figure >= 10 else 2}f} {unit}"


def check_out(commit: str, folder: Path) -> Path:
    subprocess.run(["git", "archive", "-o", folder / "commit.tar", commit], cwd=HERE, check=True)
    with tarfile.open(folder / "commit.tar") as archive:
        archive.extractall(folder, filter="data")
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("words", nargs="*", type=str.lower)
    parser.add_argument("--against")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        checkout = check_out(asked.against, Path(folder)) if asked.against else HERE
        print("| Work | Ours | Against | Ratio |\n|---|---|---|---|")
        for row in ROWS:
            if any(word in row.name.lower() for word in asked.words or [""]):
                other = row._replace(against=asked.against, theirs=row.ours) if asked.against else row
                print(compare(other, checkout), flush=True)


if __name__ == "__main__":
    main()
