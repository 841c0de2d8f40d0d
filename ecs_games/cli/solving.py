"""`solve`: say whether a turn-based level can be won."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

import click

from ecs_games.cli import options
from ecs_games.cli.opening import open_game
from ecs_games.loading.game import Game
from ecs_games.loading.problems import printable
from ecs_games.play.playthrough import Playthrough
from ecs_games.play.search.solver import Budget, Solver, can_be_solved
from ecs_games.play.search.verdicts import progress_of, verdict_of

_DEFAULT = Budget()
_SLICE_SECONDS = 0.2


@click.command(cls=options.GameCommand, epilog=options.GAME_HELP)
@click.argument("game")
@options.level
@click.option("--index", type=options.POSITIVE, help="Solve the Nth level. The default is the first.")
@click.option("--all", "every", is_flag=True, help="Solve every level. The limits below apply to each.")
@options.seed
@click.option(
    "--states",
    type=options.POSITIVE,
    default=_DEFAULT.states,
    help=f"Give up after N states. The default is {_DEFAULT.states:,}.",
)
@click.option(
    "--megabytes",
    type=options.POSITIVE,
    default=_DEFAULT.megabytes,
    help=f"Give up when the search holds about N MB. The default is {_DEFAULT.megabytes}.",
)
@click.option(
    "--seconds",
    type=options.POSITIVE,
    default=_DEFAULT.seconds,
    help=f"Give up after N seconds of CPU time. The default is {_DEFAULT.seconds}.",
)
@options.as_json
def solve(
    game: str,
    level: Path | None,
    index: int | None,
    every: bool,
    seed: int,
    states: int,
    megabytes: int,
    seconds: int,
    as_json: bool,
) -> None:
    """Search for the shortest win in a turn-based level.

    It finds a solution, shows that there is none, or gives up at a limit.
    """
    if every and index:
        raise click.UsageError("give only one of --index and --all")
    watched = open_game(game, level, index)
    count = len(watched.levels)
    for number in range(1, count + 1 if every else 2):
        play = Playthrough(watched.game, watched.levels, seed=seed, first=number)
        if not can_be_solved(play):
            raise click.UsageError(f'{printable(play.game.name)} is not turn-based; solve needs clock = "turn"')
        name = _level_name(index or number, count, play.level.title)
        solver = Solver(play, Budget(states, megabytes, seconds))
        _work(solver, name)
        _print_answer(solver, name, as_json)
        for line in _advice(solver, play.game, seed):
            click.echo(f"  {line}", err=as_json)


def _level_name(number: int, count: int, title: str) -> str:
    name = f"Level {number} of {count}" if count > 1 else f"Level {number}"
    return name if title in ("", str(number)) else printable(f"{name}, {title}")


def _work(solver: Solver, name: str) -> None:
    if solver.work(_SLICE_SECONDS) or not sys.stderr.isatty():
        solver.work()
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    columns = BarColumn(bar_width=16), TextColumn("{task.description}", markup=False)
    with Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False) as progress:
        task = progress.add_task(name, total=1)
        while not solver.work(_SLICE_SECONDS):
            progress.update(task, description=progress_of(solver), completed=solver.used, refresh=True)


def _print_answer(solver: Solver, name: str, as_json: bool) -> None:
    is_solved = solver.result == "solved"
    if as_json:
        answer = {"result": solver.result, "moves": solver.moves, "input": solver.script if is_solved else None}
        click.echo(json.dumps(answer | {"states": solver.states}))
        return
    click.echo(f"{name}: {verdict_of(solver)}")
    if is_solved and solver.inputs:
        click.echo(f"  --moves {solver.moves}" if solver.moves else f'  --input "{solver.script}"')


def _advice(solver: Solver, game: Game, seed: int) -> Iterator[str]:
    if solver.spent:
        yield f"The budget was --{solver.spent} {getattr(solver.budget, solver.spent)}; raise it to go on."
    if solver.spent and solver.counts_turns:
        if game.path is not None and game.path.suffix.lower() != ".py":
            remedy = "search_ignores = { tick = true } to the game"
        else:
            remedy = 'search_ignores={"tick": True} to Game(...)'
        reason = "This game's Python could read the tick, so each turn makes a new state."
        yield f"{reason} If it does not, add {remedy}."
    if solver.uses_dice:
        yield f"This game uses random numbers, so that holds for seed {seed} only; try another with --seed."
